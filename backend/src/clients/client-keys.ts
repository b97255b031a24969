import { z } from 'zod';
import { type Queryable, newKey, seal, unseal } from '../support/index.ts';

export interface ClientKeys {
  /** Encrypts content. */
  content: Buffer;
  contentId: number;
  /** During a rotation, the key that some content is still under. */
  retiring?: { id: number; key: Buffer };
  /** Makes the hashes that recognise a run or a write. It outlives the content. */
  identity: Buffer;
}

/** A column for a statement on `clients`. Newest first. */
export const CONTENT_KEYS = `array(
  select json_build_object('id', id, 'wrapped', encode(wrapped, 'hex'))
  from content_keys where client_id = clients.id order by id desc) as content_keys`;

const storedKey = z.object({ id: z.number(), wrapped: z.hex() });
export const storedKeys = z.object({
  slug: z.string(),
  contentKeys: z.tuple([storedKey, storedKey.optional()]),
  identityKey: z.instanceof(Buffer),
});

export function newWrappedKey(masterKey: Buffer, slug: string, use: 'content' | 'identity') {
  return seal(masterKey, `${slug}/${use}`, newKey());
}

export function unwrapClientKeys(
  masterKey: Buffer,
  { slug, contentKeys: [current, retiring], identityKey }: z.infer<typeof storedKeys>,
): ClientKeys {
  const open = ({ wrapped }: z.infer<typeof storedKey>) =>
    unseal(masterKey, `${slug}/content`, Buffer.from(wrapped, 'hex'));
  return {
    content: open(current),
    contentId: current.id,
    retiring: retiring && { id: retiring.id, key: open(retiring) },
    identity: unseal(masterKey, `${slug}/identity`, identityKey),
  };
}

/** Adds a content key if the client has fewer than `upTo`, and says whether it did. */
export async function addContentKey(
  transaction: Queryable,
  masterKey: Buffer,
  { id, slug }: { id: number; slug: string },
  upTo: 1 | 2,
): Promise<boolean> {
  // The lock makes callers take turns.
  await transaction.query('select from clients where id = $1 for no key update', [id]);
  const { rowCount } = await transaction.query(
    `with added as (
       insert into content_keys (client_id, wrapped) select $1, $2
       where (select count(*) from content_keys where client_id = $1) < $3 returning client_id
     )
     update clients set revision = revision + 1 where id in (select client_id from added)`,
    [id, newWrappedKey(masterKey, slug, 'content'), upTo],
  );
  return rowCount === 1;
}

/** Says whether the key was still there. The database refuses while any content is under it. */
export async function destroyContentKey(transaction: Queryable, id: number): Promise<boolean> {
  const { rowCount } = await transaction.query(
    `with destroyed as (delete from content_keys where id = $1 returning client_id)
     update clients set revision = revision + 1 where id in (select client_id from destroyed)`,
    [id],
  );
  return rowCount === 1;
}
