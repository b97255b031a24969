import { type Run, businessKeyOf, inputOf, referencesIn } from '../../ledger/index.ts';
import { valueAt } from '../../support/index.ts';
import { seesContent } from '../scope.ts';
import { useViewing } from './viewing.ts';

const LONGEST = 140;

/** What a person would call a run: its mail's subject, its reference, or else its key. */
function nameOf(run: Run): string | undefined {
  const mail = run.version.input.list.find(({ type }) => type === 'mail');
  const subject = mail && valueAt(inputOf(run) ?? null, [mail.name, 'subject']);
  const [reference = businessKeyOf(run)] = referencesIn(run.version, inputOf(run) ?? {});
  const name = (typeof subject === 'string' && subject) || reference;
  if (/^(sha256:|doc_)/.test(name ?? '')) return undefined;
  return name && name.length > LONGEST ? `${name.slice(0, LONGEST).toWellFormed()}…` : name;
}

/** A name is content, so a viewer gets the end of the run's id. */
export function RunName({ run }: { run: Run }) {
  const name = seesContent(useViewing().visitor, run) ? nameOf(run) : undefined;
  return <bdi class="name">{name ?? `Run ${run.record.id.slice(-8)}`}</bdi>;
}
