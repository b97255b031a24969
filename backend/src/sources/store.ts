import { z } from 'zod';
import { RelayError } from '../support/index.ts';

export const listedSchema = z.object({
  /** As privileged as the file itself. It is never stored, logged or put in an error. */
  name: z.string().min(1),
  /** Changes whenever the file does. */
  version: z.union([z.string(), z.number().transform(String)]),
});
export type Listed = z.infer<typeof listedSchema> & {
  /** The record that goes with it: a matter, or an application form. */
  fields: () => Promise<Record<string, unknown>>;
};

/** A client's own store of documents. Relay only ever reads it. */
export interface Store {
  list: () => Promise<Listed[]>;
  /** Undefined if the file has gone. */
  fetch: (name: string) => Promise<Buffer | undefined>;
}

export function unavailable(cause: string | undefined): RelayError {
  return new RelayError(
    'source_unavailable',
    `Relay could not read the client’s document store (${cause ?? 'no answer'}).`,
    'Check the source in client.yaml, and that the store is up. Nothing is lost meanwhile.',
  );
}
