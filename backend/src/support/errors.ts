import { z } from 'zod';

/** A cause and what to do next. It is shown to users and saved by n8n, so it never quotes content. */
export const problemSchema = z.object({
  code: z.string(),
  message: z.string(),
  suggestion: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;

export class RelayError extends Error {
  readonly problem: Problem;

  constructor(code: string, message: string, suggestion: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'RelayError';
    this.problem = { code, message, suggestion };
  }
}

export function problem(code: string, message: string, suggestion: string): Problem {
  return { code, message, suggestion };
}

export function errorFrom({ code, message, suggestion }: Problem): RelayError {
  return new RelayError(code, message, suggestion);
}

/** Other errors' messages can quote content, so they are replaced. */
export function problemOf(error: unknown): Problem {
  if (error instanceof RelayError) return error.problem;
  return problem(
    'internal_error',
    'Relay met a fault of its own or could not reach its database.',
    'Try again, which is always safe. If it lasts, see the backend’s log.',
  );
}

const coded = z.object({ code: z.string().regex(/^[A-Z0-9_]+$/) });

/** The system's or the database's code for an error or its cause, such as ECONNREFUSED. */
export function systemCodeOf(error: unknown): string | undefined {
  const code = coded.safeParse(error).data?.code;
  return code ?? (error instanceof Error ? systemCodeOf(error.cause) : undefined);
}

/** Whether the database refused a change that would leave a foreign key with nothing behind it. */
export function isBrokenReference(error: unknown): boolean {
  return systemCodeOf(error) === '23503';
}

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** Whether a request failed before any of it was sent, so that it can have had no effect. */
export function failedToConnect(error: unknown): boolean {
  return NEVER_CONNECTED.test(systemCodeOf(error) ?? '');
}
