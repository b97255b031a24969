import { expect, test } from 'vitest';
import { createHistory } from './history.ts';
import { judge } from './judge.ts';

const REFERENCE = 'MAT-10001';
const body = { matter: REFERENCE };

/** One document, approved at time 10 and written once at time 20, unless changed. */
function verdictOn({ item, records = 1, request, strategy = 'nothing', hold, told = [] }) {
  const history = createHistory();
  history.items.set(REFERENCE, {
    reference: REFERENCE,
    firm: { day: { folder: 'contracts', collections: ['matters'] } },
    deservesRecords: true,
    verdict: { action: 'approve' },
    decidedAt: 10,
    ...item,
  });
  for (const value of told) history.noteAnswer('a step', value);
  const requests = [{ collection: 'matters', body, receivedAt: 20, status: 201, ...request }];
  const list = () => Array(records).fill({ body });
  const sim = { records: { list, requests, search: { requests: [] } } };
  const holds = hold ? [{ reference: REFERENCE, collection: 'matters', attention: hold }] : [];
  return judge({ sim, history, collections: ['matters'], strategyOf: () => strategy }, holds);
}

const CLEAN = { duplicates: 0, lost: 0, unsigned: 0, unexpected: 0, secondAnswers: 0 };
const unknown = { records: 0, hold: 'write_unknown' };

test.each([
  ['a signed item with one record', {}, {}],
  ['three records', { records: 3 }, { duplicates: 2 }],
  ['no record', { records: 0 }, { lost: 1 }],
  ['a write that nobody signed', { item: { decidedAt: undefined } }, { unsigned: 1 }],
  ['a write before its signature', { item: { decidedAt: 30 } }, { unsigned: 1 }],
  ['a write of a rejected answer', { item: { verdict: { action: 'reject' } } }, { unsigned: 1 }],
  ['a record for spam', { item: { deservesRecords: false } }, { unexpected: 1 }],
  ['two answers', { told: [{ tag: 'order' }, { tag: 'quote' }] }, { secondAnswers: 1 }],
  ['a field that a person added', { told: [{ tag: 'order' }, { tag: 'order', more: 1 }] }, {}],
  [
    'a hold after a lost reply',
    { ...unknown, request: { status: null } },
    { heldByCause: { no_strategy_and_no_clear_reply: 1 } },
  ],
  [
    'a hold after a clear refusal',
    { ...unknown, request: { status: 429 } },
    { heldByCause: { no_reason_for_doubt: 1 } },
  ],
  [
    'a hold that an upsert never needs',
    { ...unknown, strategy: 'upsert' },
    { heldByCause: { write_unknown_with_upsert: 1 } },
  ],
])('the judge counts %s', (_name, given, counted) => {
  expect(verdictOn(given)).toMatchObject({ ...CLEAN, ...counted });
});
