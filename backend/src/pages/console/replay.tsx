import { z } from 'zod';
import { findRuns } from '../../ledger/index.ts';
import {
  type Fate,
  MOST_REPLAYED,
  type ReplayOrder,
  type ReplaySummary,
  previewReplay,
  refusalsIn,
  replay,
} from '../../operations/index.ts';
import { Form } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { Table, counted } from '../kit/table.tsx';
import { to } from '../paths.ts';
import { findRun, processIn, scopeOf } from '../scope.ts';
import type { Fields, Site, Visit } from '../site.tsx';
import { keptFilter, runFilter } from './run-filter.ts';

const FATES: Record<Fate, [heading: string, meaning: string]> = {
  skip: [
    'Skipped',
    'It is recorded or not needed. No model is called and nothing is written again.',
  ],
  redo: ['Redone', 'It failed, and is tried again.'],
  run: ['Still to run', 'It has not started, and runs in its turn.'],
  wait: ['Left waiting', 'It is with a reviewer, or under way.'],
  refuse: [
    'Refused',
    'A message that was sent, or a write that may have happened, is not sent again.',
  ],
};

export function replayRoutes(site: Site): void {
  /** `until` is when the preview was made, so that no run which arrived since is replayed unseen. */
  async function orderOf(visit: Visit, until: Date): Promise<ReplayOrder> {
    const { visitor, query } = visit;
    const toLatest = query.version === 'latest';
    if (query.run) {
      const { client, record } = await findRun(site, visitor, query.run, 'operator');
      return { runs: [{ client, id: record.id }], toLatest };
    }
    const scope = await scopeOf(site, visit, 'operator');
    const found = await findRuns(site.database, runFilter(scope, query, until), {
      limit: MOST_REPLAYED + 1,
    });
    return {
      runs: found.map(({ id, processId }) => ({ id, client: processIn(scope, processId).client })),
      toLatest,
    };
  }

  site.get('/replay', async (visit) => {
    const until = site.clock();
    const summary = await previewReplay(site, await orderOf(visit, until));
    return <Preview summary={summary} query={visit.query} until={until} />;
  });

  site.post('/replay', async (visit) => {
    const until = z.coerce.date().catch(new Date(0)).parse(visit.form.until);
    await replay(site, await orderOf(visit, until), visit.visitor.session.personId);
    return cameFrom(visit.query, 'replayed');
  });
}

function cameFrom(query: Fields, done?: string): string {
  return query.run
    ? to(`/runs/${query.run}`, { done })
    : to('/runs', { ...keptFilter(query), done });
}

function Preview({
  summary,
  query,
  until,
}: {
  summary: ReplaySummary;
  query: Fields;
  until: Date;
}) {
  const order = { ...keptFilter(query), run: query.run };
  const isLatest = query.version === 'latest';
  const fates = Object.entries(FATES).map(([fate, [heading, meaning]]) => {
    const countIn = ({ runs }: ReplaySummary['steps'][number]) =>
      new Map(Object.entries(runs)).get(fate);
    return { heading, meaning, countIn };
  });
  const used = fates.filter(({ countIn }) => summary.steps.some(countIn));
  return (
    <Page title="Replay">
      <Heading
        title={`Replay ${counted(summary.runs, 'run')}`}
        context="This is a preview. Nothing has happened yet."
      />
      {refusalsIn(summary).map((refusal) => (
        <p class="notice warn">{refusal}</p>
      ))}
      {summary.runs > 0 && (
        <Table
          caption="What will happen to each step, in how many runs"
          rows={summary.steps}
          columns={{
            Step: ({ step, process }) => (
              <>
                {step} <small>{process}</small>
              </>
            ),
            ...Object.fromEntries(used.map(({ heading, countIn }) => [heading, countIn])),
          }}
        />
      )}
      <Form
        action={to('/replay', { ...order, version: query.version })}
        class="card"
        hidden={{ until: until.toISOString() }}
      >
        <dl class="facts">
          {used.map(({ heading, meaning }) => (
            <div>
              <dt>{heading}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <p>
          {isLatest
            ? 'Unfinished steps will use the current version of the process.'
            : 'Each run keeps the version that it is on.'}{' '}
          <a href={to('/replay', { ...order, version: isLatest ? undefined : 'latest' })}>
            {isLatest
              ? 'Keep their own versions'
              : 'Use the current version, after fixing a prompt'}
          </a>
        </p>
        <div class="actions">
          {summary.runs > 0 && (
            <button class="primary">Replay {counted(summary.runs, 'run')}</button>
          )}
          <a href={cameFrom(query)}>Cancel</a>
        </div>
      </Form>
    </Page>
  );
}
