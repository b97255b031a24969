import { type Attention, type Run, type Standing, progressOf } from '../../ledger/index.ts';
import { Badge, type Tone } from '../kit/table.tsx';
import { useViewing } from '../kit/viewing.ts';

export const CAUSES: Record<Attention, string> = {
  unreadable: 'Could not be read',
  document_changed: 'Document gone or changed',
  invalid: 'No valid answer',
  write_refused: 'Write refused',
  write_unknown: 'Write in doubt',
  stalled: 'Stalled',
};

export const STANDINGS: Record<Standing, string> = {
  open: 'In progress',
  completed: 'Completed',
  set_aside: 'Set aside',
  attention: 'Needs attention',
  ...CAUSES,
};

function standingOf(run: Run, now: Date): [Tone, string] {
  const { attention, state } = run.record;
  if (attention) return ['bad', CAUSES[attention]];
  if (state !== 'open') return [state === 'completed' ? 'good' : 'plain', STANDINGS[state]];
  const states = [...progressOf(run, now).values()].map((status) => status.state);
  if (states.includes('waiting')) return ['warn', 'With a reviewer'];
  return states.includes('stopped')
    ? ['warn', 'Held by the stop switch']
    : ['plain', STANDINGS.open];
}

export function RunStanding({ run }: { run: Run }) {
  const [tone, label] = standingOf(run, useViewing().now);
  return <Badge tone={tone}>{label}</Badge>;
}
