import { resendEvents, setStopSwitch, stoppedProcesses } from '../../operations/index.ts';
import { Done } from '../kit/done.tsx';
import { ActionButton } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { Badge, Table } from '../kit/table.tsx';
import { Relative } from '../kit/time.tsx';
import { to } from '../paths.ts';
import { scopeOf } from '../scope.ts';
import type { Site, Visit } from '../site.tsx';
import { clientOfProcess, clientsWhere } from '../visitor.ts';

export function processRoutes(site: Site): void {
  site.get('/processes', async (visit) => {
    const scope = await scopeOf(site, visit, 'operator', 'viewer');
    const stops = await stoppedProcesses(site.database);
    const operated = clientsWhere(visit.visitor, 'operator');
    const rows = scope.processes.map((process) => ({
      ...process,
      stoppedAt: stops.get(process.id),
    }));
    const stopSwitch = ({ id, client, label, stoppedAt }: (typeof rows)[number]) =>
      operated.includes(client) && (
        <ActionButton
          action={to(`/processes/${id}/${stoppedAt ? 'resume' : 'stop'}`)}
          about={label}
        >
          {stoppedAt ? 'Resume' : 'Stop'}
        </ActionButton>
      );
    return (
      <Page title="Processes">
        <Done what={visit.query.done} />
        <Heading
          title="Processes"
          context="A stopped process still accepts work. It calls no model and writes nothing until it is resumed."
        >
          {operated.length > 0 && <a href={to('/redaction')}>Try redaction</a>}
        </Heading>
        <Table
          caption="Processes"
          rows={rows}
          columns={{
            Process: ({ id, title }) => <a href={to('/runs', { process: String(id) })}>{title}</a>,
            Client: ({ client }) => client.policy.name,
            Status: ({ stoppedAt }) =>
              stoppedAt ? (
                <span>
                  <Badge tone="warn">Stopped</Badge> <Relative at={stoppedAt} />
                </span>
              ) : (
                <Badge tone="good">Running</Badge>
              ),
            ...(operated.length > 0 && { 'Stop switch': stopSwitch }),
          }}
        />
      </Page>
    );
  });

  function processOf({ visitor, params }: Visit) {
    const processId = Number(params.id);
    return { processId, client: clientOfProcess(visitor, processId, 'operator') };
  }

  for (const [verb, stopped] of [
    ['stop', true],
    ['resume', false],
  ] as const) {
    site.post(`/processes/:id/${verb}`, async (visit) => {
      await setStopSwitch(site, { ...processOf(visit), stopped }, visit.visitor.session.personId);
      return to('/processes', { done: stopped ? 'stopped' : 'resumed' });
    });
  }

  site.post('/processes/:id/resend', async (visit) => {
    const { client, processId } = processOf(visit);
    await resendEvents(site, client, processId, visit.visitor.session.personId);
    return to('/attention', { done: 'resent' });
  });
}
