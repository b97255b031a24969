import { type RunFilter, standingSchema } from '../../ledger/index.ts';
import { DAY, HOUR, after } from '../../support/index.ts';
import type { Scope } from '../scope.ts';
import type { Fields } from '../site.tsx';

export const PERIODS = [
  { value: 'hour', label: 'Last hour', length: HOUR },
  { value: 'day', label: 'Last 24 hours', length: DAY },
  { value: 'week', label: 'Last 7 days', length: 7 * DAY },
  { value: 'month', label: 'Last 30 days', length: 30 * DAY },
];

export function keptFilter({ process, mode, standing, period }: Fields): Fields {
  return { process, mode, standing, period };
}

export function sinceOf(query: Fields, until: Date): Date | undefined {
  const period = PERIODS.find(({ value }) => value === query.period);
  return period && after(until, -period.length);
}

export function runFilter({ processIds, mode }: Scope, query: Fields, until: Date): RunFilter {
  const standing = standingSchema.safeParse(query.standing).data;
  return { processIds, mode, standing, since: sinceOf(query, until), until };
}
