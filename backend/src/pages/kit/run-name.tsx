import { type Run, businessKeyOf, inputOf } from '../../ledger/index.ts';
import { valueAt } from '../../support/index.ts';
import { seesContent } from '../scope.ts';
import { useViewing } from './viewing.ts';

const LONGEST = 140;

/** What a person would call a run: its mail's subject, or else its key. */
function nameOf(run: Run): string | undefined {
  const mail = run.version.input.list.find(({ type }) => type === 'mail');
  const subject = mail && valueAt(inputOf(run) ?? null, [mail.name, 'subject']);
  const name = (typeof subject === 'string' && subject) || businessKeyOf(run);
  if (name?.startsWith('sha256:')) return undefined;
  return name && name.length > LONGEST ? `${name.slice(0, LONGEST).toWellFormed()}…` : name;
}

/** A name is content, so a viewer gets the end of the run's id. */
export function RunName({ run }: { run: Run }) {
  const name = seesContent(useViewing().visitor, run) ? nameOf(run) : undefined;
  return <bdi class="name">{name ?? `Run ${run.record.id.slice(-8)}`}</bdi>;
}
