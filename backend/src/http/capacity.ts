import { RelayError } from '../support/index.ts';

export interface Load {
  items: number;
  /** Of request bodies, as sent. */
  bytes: number;
}

export interface Limits {
  client: Load;
  backend: Load;
}

const MB = 2 ** 20;
const NOTHING: Load = { items: 0, bytes: 0 };

/** A share takes twenty of the nodes' batches, or the largest request. Two leave room for a third. */
export const LIMITS: Limits = {
  client: { items: 4000, bytes: 128 * MB },
  backend: { items: 12_000, bytes: 384 * MB },
};

const sum = (held: Load, load: Load, sign = 1): Load => ({
  items: held.items + sign * load.items,
  bytes: held.bytes + sign * load.bytes,
});
const exceeds = (load: Load, limit: Load) => load.items > limit.items || load.bytes > limit.bytes;

export type Capacity = ReturnType<typeof createCapacity>;

/** The work in flight on this backend, by client. */
export function createCapacity(limits: Limits = LIMITS) {
  const byClient = new Map<string, Load>();
  let total = NOTHING;

  const heldBy = (client: string) => byClient.get(client) ?? NOTHING;

  function refusalOf(client: string, load: Load): RelayError | undefined {
    const suggestion =
      'Send it again after Retry-After, as the nodes do. If it lasts, add a backend.';
    if (exceeds(sum(heldBy(client), load), limits.client)) {
      const message = 'This client has as much work in flight as one backend takes from it.';
      return new RelayError('client_busy', message, suggestion);
    }
    if (!exceeds(sum(total, load), limits.backend)) return undefined;
    const message = 'This backend has as much work in flight as it takes.';
    return new RelayError('backend_busy', message, suggestion);
  }

  /** Counts a load until the function that it gives is called. */
  function hold(client: string, load: Load): () => void {
    const count = (sign: number) => {
      byClient.set(client, sum(heldBy(client), load, sign));
      total = sum(total, load, sign);
    };
    count(1);
    return () => {
      count(-1);
    };
  }

  /** Like `hold`, but refuses a load that does not fit. */
  function admit(client: string, load: Load): () => void {
    const refusal = refusalOf(client, load);
    if (refusal) throw refusal;
    return hold(client, load);
  }

  const inFlight: ReadonlyMap<string, Load> = byClient;
  return { hold, admit, inFlight };
}
