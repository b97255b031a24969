import { LRUCache } from 'lru-cache';
import { type Client, readSecret } from '../clients/index.ts';
import { type Clock, type Environment, RelayError, SECOND, keyedHash } from '../support/index.ts';
import { folderStore } from './folder-store.ts';
import { httpStore } from './http-store.ts';
import type { Listed, Store } from './store.ts';

export interface SourceItem extends Listed {
  /** Stands for the name, and tells nobody anything. */
  id: string;
  fetch: () => Promise<Buffer | undefined>;
}

export type Sources = ReturnType<typeof createSources>;

type Listing = Map<string, SourceItem>;

/** Names are never stored, so a document is found again by listing its store and hashing them. */
export function createSources(environment: Environment, clock: Clock) {
  // Long enough for a batch of steps to share one listing.
  const recent = new LRUCache<string, Listing, { client: Client; source: string }>({
    max: 100,
    ttl: 5 * SECOND,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => readListing(context.client, context.source),
  });

  function storeOf({ slug, policy }: Client, name: string): Store {
    const source = policy.sources[name];
    if (source?.kind === 'folder') return folderStore(source, clock);
    if (source)
      return httpStore(source, source.auth && readSecret(environment, slug, source.auth.bearer));
    throw new RelayError(
      'source_removed',
      `This run needs the source ${name}, which the policy no longer has.`,
      'Put it back in client.yaml until the runs that use it have finished.',
    );
  }

  async function readListing(client: Client, source: string): Promise<Listing> {
    const store = storeOf(client, source);
    const items = (await store.list()).map((listed): SourceItem => {
      const id = keyedHash(client.keys.identity, 'document', listed.name);
      return { ...listed, id, fetch: () => store.fetch(listed.name) };
    });
    return new Map(items.map((item) => [item.id, item]));
  }

  function listing(client: Client, source: string, forceRefresh: boolean): Promise<Listing> {
    const key = JSON.stringify([client.id, client.policy.sources[source]]);
    return recent.forceFetch(key, { context: { client, source }, forceRefresh });
  }

  return {
    list: async (client: Client, source: string) => [
      ...(await listing(client, source, true)).values(),
    ],
    find: async (client: Client, source: string, id: string) =>
      (await listing(client, source, false)).get(id) ??
      (await listing(client, source, true)).get(id),
  };
}
