import { type Run, businessKeyOf, inputOf } from '../../ledger/index.ts';
import { valueAt } from '../../support/index.ts';

const LONGEST = 140;

/** What a person would call a run: its mail's subject, or else its key. */
export function nameOf(run: Run): string {
  const mail = run.version.input.list.find(({ type }) => type === 'mail');
  const subject = mail && valueAt(inputOf(run) ?? null, [mail.name, 'subject']);
  const name = (typeof subject === 'string' && subject) || businessKeyOf(run) || 'Content removed';
  return name.length > LONGEST ? `${name.slice(0, LONGEST).toWellFormed()}…` : name;
}
