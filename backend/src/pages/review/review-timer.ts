import { Signer } from '@fastify/cookie';
import { DAY, deriveKey } from '../../support/index.ts';

// When a review was opened travels in its form, signed, so that the time spent cannot be made up.

function signerFor(masterKey: Buffer, signOffId: string, personId: string): Signer {
  return new Signer(deriveKey(masterKey, 'review timer', signOffId, personId));
}

export function reviewTimer(...whose: Parameters<typeof signerFor>) {
  const signer = signerFor(...whose);
  return {
    start: (now: Date) => signer.sign(String(now.getTime())),
    /** Undefined if this person never opened this review. */
    elapsedMs(started: string, now: Date): number | undefined {
      const { valid, value } = signer.unsign(started);
      return valid ? Math.min(Math.max(0, now.getTime() - Number(value)), DAY) : undefined;
    },
  };
}
