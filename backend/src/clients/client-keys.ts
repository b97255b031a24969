import { seal, unseal } from '../support/index.ts';

export interface ClientKeys {
  /** Encrypts content. */
  content: Buffer;
  /** Makes the hashes that recognise a run or a write. It outlives the content. */
  identity: Buffer;
}

function applyToKeys(cipher: typeof seal) {
  return (masterKey: Buffer, slug: string, keys: ClientKeys): ClientKeys => ({
    content: cipher(masterKey, `${slug}/content`, keys.content),
    identity: cipher(masterKey, `${slug}/identity`, keys.identity),
  });
}

export const wrapClientKeys = applyToKeys(seal);
export const unwrapClientKeys = applyToKeys(unseal);
