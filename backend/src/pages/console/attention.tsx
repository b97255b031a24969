import { undeliveredEvents } from '../../events/index.ts';
import { type Run, findRuns } from '../../ledger/index.ts';
import { type Queued, listOpenSignOffs } from '../../signoff/index.ts';
import { Done } from '../kit/done.tsx';
import { ActionButton } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { Table, counted } from '../kit/table.tsx';
import { Relative } from '../kit/time.tsx';
import { useViewing } from '../kit/viewing.ts';
import { to } from '../paths.ts';
import { type Scope, loadRuns, processIn, recordList, scopeOf } from '../scope.ts';
import type { Site } from '../site.tsx';
import { RunLink } from './runs.tsx';
import { RunStanding } from './standing.tsx';
import { Remedies, troubleWith } from './trouble.tsx';

const MOST_SHOWN = 25;

export function attentionRoutes(site: Site): void {
  const { database, ledger, clock } = site;

  site.get('/attention', async (visit) => {
    const scope = await scopeOf(site, visit, 'operator');
    const live = { processIds: scope.processIds, mode: 'live' } as const;
    const page = { limit: MOST_SHOWN };
    const [found, items, backlogs] = await Promise.all([
      findRuns(database, { ...live, standing: 'attention' }, page),
      listOpenSignOffs(database, { ...live, dueBefore: clock() }, page),
      undeliveredEvents(database, scope.processIds, clock()),
    ]);
    const runs = await loadRuns(site, scope, found);
    const overdue = await Promise.all(
      items.map(async (item) => ({
        ...item,
        run: await ledger.load(processIn(scope, item.processId).client, item.runId),
      })),
    );
    await recordList(site, visit.visitor, [...runs, ...overdue.map(({ run }) => run)]);

    return (
      <Page title="Needs attention" shortcuts={{ j: 'next', k: 'previous', Enter: 'open' }}>
        <Done what={visit.query.done} />
        <Heading title="Needs attention" />
        {runs.length + overdue.length + backlogs.length === 0 && (
          <p class="empty">Nothing needs attention.</p>
        )}
        {backlogs.length > 0 && <Backlogs backlogs={backlogs} scope={scope} />}
        {runs.length > 0 && <Troubled runs={runs} scope={scope} />}
        {overdue.length > 0 && <Overdue items={overdue} scope={scope} />}
      </Page>
    );
  });
}

function Troubled({ runs, scope }: { runs: Run[]; scope: Scope }) {
  const { now } = useViewing();
  return (
    <>
      <h2>Runs that cannot finish by themselves</h2>
      <Table
        caption="Runs that need attention"
        rows={runs}
        columns={{
          Run: (run) => (
            <>
              <RunLink run={run} />
              <small>
                {processIn(scope, run.record.processId).label} ·{' '}
                <Relative at={run.record.createdAt} />
              </small>
            </>
          ),
          Cause: (run) => (
            <span>
              <RunStanding run={run} /> {troubleWith(run, now)?.message}
              <small>{troubleWith(run, now)?.suggestion}</small>
            </span>
          ),
          Remedy: (run) => <Remedies run={run} />,
        }}
      />
      <p class="actions">
        <a class="button" href={to('/replay', { standing: 'attention' })}>
          Replay all…
        </a>
        {runs.length === MOST_SHOWN && (
          <a href={to('/runs', { standing: 'attention' })}>See them all</a>
        )}
      </p>
    </>
  );
}

function Overdue({ items, scope }: { items: (Queued & { run: Run })[]; scope: Scope }) {
  return (
    <>
      <h2>Overdue sign-offs</h2>
      <p class="context">
        They stay open until a reviewer decides.
        {items.length === MOST_SHOWN && ` These are the oldest ${MOST_SHOWN}.`}
      </p>
      <Table
        caption="Overdue sign-offs"
        rows={items}
        columns={{
          Run: ({ run, processId }) => (
            <>
              <RunLink run={run} /> <small>{processIn(scope, processId).label}</small>
            </>
          ),
          Task: ({ run, step }) => run.version.steps.get(step)?.title,
          Due: ({ dueAt }) => <Relative at={dueAt} />,
          Remedy: ({ runId, step }) => (
            <ActionButton action={to(`/runs/${runId}/extend`)} hidden={{ step }}>
              Allow more time
            </ActionButton>
          ),
        }}
      />
    </>
  );
}

function Backlogs({
  backlogs,
  scope,
}: {
  backlogs: Awaited<ReturnType<typeof undeliveredEvents>>;
  scope: Scope;
}) {
  return (
    <>
      <h2>Events that have not reached n8n</h2>
      <Table
        caption="Undelivered events"
        rows={backlogs}
        columns={{
          Process: ({ processId, events, oldest }) => (
            <>
              {processIn(scope, processId).label}
              <small>
                {counted(events, 'event')}, the oldest from <Relative at={oldest} />
              </small>
            </>
          ),
          Cause: ({ hasListener }) =>
            hasListener
              ? 'n8n is not taking them. Check that it is running, and that its Relay Trigger asks for these events.'
              : 'Nothing is listening. Publish a workflow with a Relay Trigger for this process.',
          Remedy: ({ processId }) => (
            <ActionButton
              action={to(`/processes/${processId}/resend`)}
              about={processIn(scope, processId).label}
            >
              Send now
            </ActionButton>
          ),
        }}
      />
    </>
  );
}
