/** A cause and what to do next. It is shown to users and saved by n8n, so it never quotes content. */
export interface Problem {
  code: string;
  message: string;
  suggestion: string;
}

export class RelayError extends Error {
  readonly problem: Problem;

  constructor(code: string, message: string, suggestion: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'RelayError';
    this.problem = { code, message, suggestion };
  }
}
