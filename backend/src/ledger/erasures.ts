import { EventEmitter } from 'node:events';
import type { Queryable } from '../support/index.ts';
import type { Change } from './change.ts';
import type { Run } from './run.ts';

export const ERASURE_CHANNEL = 'relay_erasures';

/** Tells whatever keeps content in this process's memory that some of it may have been erased. */
export const erasures = new EventEmitter<{ erased: [] }>();

/** Every backend hears of it when the transaction commits. */
export async function announceErasure(transaction: Queryable): Promise<void> {
  await transaction.query(`notify ${ERASURE_CHANNEL}`);
}

/** Of work that was in flight at an erasure, only its cost and its effect on a target are kept. */
export function allowedOn({ record }: Run, change: Change): Change {
  return record.erasedAt ? { call: change.call, write: change.write } : change;
}
