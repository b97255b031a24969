import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Agent } from 'undici';

export const NOT_PRIVATE = 'ENOTPRIVATE';

// Link-local addresses are left out: a cloud's metadata service is one.
const PRIVATE_RANGES = ['loopback', 'private', 'uniqueLocal', 'carrierGradeNat'];

function isPrivateAddress(address: string): boolean {
  return PRIVATE_RANGES.includes(ipaddr.process(address).range());
}

export const lookUpPrivate: LookupFunction = (hostname, options, done) => {
  lookup(hostname, { ...options, all: true }, (error, found) => {
    if (error) done(error, []);
    else if (found.every(({ address }) => isPrivateAddress(address))) done(null, found);
    else done(Object.assign(new Error('The address is not private.'), { code: NOT_PRIVATE }), []);
  });
};

/** `apply` checks an address as written. This checks where a name leads, and uses no proxy. */
export function privateNetwork(): Agent {
  return new Agent({ connect: { lookup: lookUpPrivate, autoSelectFamily: true } });
}
