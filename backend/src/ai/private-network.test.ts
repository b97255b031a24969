import { expect, test, vi } from 'vitest';
import { NOT_PRIVATE, lookUpPrivate } from './private-network.ts';

// Each name stands for the addresses that it lists, and nothing is connected to.
vi.mock('node:dns', () => ({
  lookup: (name, _options, done) =>
    done(
      null,
      name.split(' ').map((address) => ({ address })),
    ),
}));

const faultFor = (name) => new Promise((resolve) => lookUpPrivate(name, {}, resolve));

test.for(['127.0.0.1 ::1', '10.1.2.3', '192.168.0.9', 'fd12::1', '::ffff:10.0.0.1'])(
  'a name for %s may be called',
  async (name) => {
    expect(await faultFor(name)).toBeNull();
  },
);

test.for(['203.0.113.9', '10.1.2.3 203.0.113.9', '2001:db8::1', 'fe80::1'])(
  'a name for %s may not',
  async (name) => {
    expect(await faultFor(name)).toMatchObject({ code: NOT_PRIVATE });
  },
);
