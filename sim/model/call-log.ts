import type { IncomingHttpHeaders } from 'node:http';
import { matches, type Match } from '../support/script.ts';
import type { Usage } from './usage.ts';

export interface ModelCall {
  request: unknown;
  headers: IncomingHttpHeaders;
  /** The user content, or the whole body if it was malformed. */
  text: string;
  /** A hash of the system prompt, the schema and the first user block. */
  fingerprint: string;
  /** Milliseconds since the epoch. */
  receivedAt: number;
  /** Null until a response is sent. */
  status: number | null;
  /** What would be billed, delivered or not. Null for an error. */
  usage: Usage | null;
  /** The response was written to a caller who was still connected. */
  delivered: boolean;
  /** The output is complete, fits its schema and stated lengths, and invents no placeholder. */
  usable: boolean;
  answer?: unknown;
}

export function createCallLog() {
  const calls: ModelCall[] = [];
  const answered = new Set<string>();
  const repeats = new Set<ModelCall>();

  function noteRepeat(call: ModelCall): void {
    if (answered.has(call.fingerprint)) repeats.add(call);
  }

  return {
    calls,
    secondAnswers: (match: Match = '') =>
      [...repeats].filter(({ text }) => matches(text, match)).length,
    received(call: ModelCall): void {
      calls.push(call);
      noteRepeat(call);
    },
    delivered(call: ModelCall): void {
      call.delivered = true;
      if (!call.usable) return;
      // Two calls that raced both arrived before any answer, and the slower is a repeat all the same.
      noteRepeat(call);
      answered.add(call.fingerprint);
    },
  };
}
