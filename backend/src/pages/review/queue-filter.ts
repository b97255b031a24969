import type { QueueFilter } from '../../signoff/index.ts';
import { DAY, after } from '../../support/index.ts';
import type { Scope } from '../scope.ts';
import type { Fields, Visit } from '../site.tsx';

/** The filter travels from the queue to each item and on to the next. */
export function keptFilter({ process, mode, due }: Fields): Fields {
  return { process, mode, due };
}

export function queueFilter(scope: Scope, { visitor, query }: Visit, now: Date): QueueFilter {
  const within = new Map([
    ['overdue', 0],
    ['soon', DAY],
  ]).get(query.due ?? '');
  return {
    processIds: scope.processIds,
    mode: scope.mode,
    dueBefore: within === undefined ? undefined : after(now, within),
    reviewerId: visitor.session.personId,
  };
}
