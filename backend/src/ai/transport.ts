import type { AiStep } from '../clients/index.ts';
import type { Tokens } from '../cost/index.ts';
import type { Redacted } from '../redaction/index.ts';
import type { Reading } from './read-answer.ts';

export interface Question {
  step: AiStep;
  /** Only the redaction module can make this, so no other text can leave. */
  data: Redacted;
  /** What was wrong with the last answer, if there was one. */
  lastFault?: { code: string; message: string };
}

export interface Metering extends Partial<Tokens> {
  /** The model that answered, which may not be the one asked for. */
  model?: string;
  region?: string | null;
  requestId?: string | null;
  costUsd: string | null;
}

export interface Reply {
  metering: Metering;
  /** In the Messages API's words. */
  stopReason: string | null;
  text: string;
  isFromElsewhere: boolean;
}

export interface Outgoing {
  body: object;
  /** The values in the body that are the same for every run. */
  fixed: (string | object)[];
  /** Gives undefined for a reply that cannot be read, and throws `HttpFailure` for an error. */
  send: (signal: AbortSignal) => Promise<Reply | undefined>;
}

/** All that differs between providers: the request for a question, or why there can be none. */
export type Transport = (question: Question) => Outgoing | Reading;

/** Gives the value of a secret that the policy names. */
export type SecretOf = (name: string) => string;

export class HttpFailure extends Error {
  readonly status: number;
  readonly retryAfter: string | null;
  /** It can echo the prompt. */
  readonly body: unknown;

  constructor(status: number, retryAfter: string | null, body: unknown) {
    super(`HTTP ${status}`);
    this.status = status;
    this.retryAfter = retryAfter;
    this.body = body;
  }
}

export function maxTokensFor({ step, lastFault }: Question): number {
  return step.max_tokens * (lastFault?.code === 'cut_off' ? 2 : 1);
}
