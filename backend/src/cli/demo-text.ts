import { type DayResult, brokeAPromise } from './demo-day.ts';
import type { Stack } from './demo-stack.ts';

export function describeDay(day: DayResult): string {
  const row = (label: string, count?: number) =>
    count === undefined ? [] : `  ${String(count).padStart(5)}  ${label}`;
  return [
    `\n${day.name}: ${brokeAPromise(day) ? 'A PROMISE BROKE' : 'every promise held'}`,
    row('deliveries', day.delivered),
    row('runs', day.runs),
    row('completed', day.completed),
    row('set aside', day.setAside),
    row('waiting for a person', day.awaitingPerson),
    'Counted by the simulator, which stands in for the model and fails on purpose:',
    row('model calls', day.modelCalls),
    row('calls for a step that had an answer', day.secondAnswers),
    row('records written', day.targetRecords),
    row('duplicates', day.duplicates),
    row('lost', day.lost),
    row('records or calls that nothing needed', day.unexpected),
    row('records that nobody signed', day.unsigned),
    row('documents whose names reached the model', day.leaks),
  ]
    .flat()
    .join('\n');
}

export function addressesOf({ url, login, n8n, sim, backend }: Stack) {
  return {
    relay: { url, ...login, pid: backend.pid() },
    n8n: { url: n8n.url, ...n8n.login },
    simulator: { url: sim.url },
  };
}

export function describeAddresses({
  relay,
  n8n,
  simulator,
}: ReturnType<typeof addressesOf>): string {
  return [
    '',
    `Relay      ${relay.url}  ${relay.email}  ${relay.password}`,
    `n8n        ${n8n.url}  ${n8n.email}  ${n8n.password}`,
    `Simulator  ${simulator.url}  shows the records, and delivers more mail and files`,
    '',
    `To see an outage heal: kill ${relay.pid ?? 0} (the backend), and deliver a mail.`,
    'Ctrl-C stops everything.',
  ].join('\n');
}
