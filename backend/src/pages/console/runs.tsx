import { z } from 'zod';
import { type Run, findRuns, searchRuns } from '../../ledger/index.ts';
import { Done } from '../kit/done.tsx';
import { Filters } from '../kit/filters.tsx';
import { Input, Select } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Badge, Table } from '../kit/table.tsx';
import { Moment } from '../kit/time.tsx';
import { to } from '../paths.ts';
import { type Scope, loadRuns, processIn, recordList, scopeOf } from '../scope.ts';
import type { Fields, Site } from '../site.tsx';
import { clientsWhere } from '../visitor.ts';
import { PERIODS, keptFilter, runFilter } from './run-filter.ts';
import { RunStanding, STANDINGS } from './standing.tsx';

const PAGE_SIZE = 25;
const ANY = { value: '', label: 'Any' };

export function runListRoutes(site: Site): void {
  site.get('/runs', async (visit) => {
    const { visitor, query } = visit;
    const scope = await scopeOf(site, visit, 'reviewer', 'operator', 'viewer');
    // A search tells whether a run holds some text, so it is for those who may see content.
    const searchable = clientsWhere(visitor, 'reviewer', 'operator');
    const sought = query.q?.trim();
    const page = { limit: PAGE_SIZE + 1, before: z.uuid().safeParse(query.before).data };
    const found = await (sought
      ? searchRuns(site.database, searchable, sought)
      : findRuns(site.database, runFilter(scope, query, site.clock()), page));
    const runs = await loadRuns(site, scope, sought ? found : found.slice(0, PAGE_SIZE));
    await recordList(site, visitor, runs);

    const kept = keptFilter(query);
    const canReplay = !sought && runs.length > 0 && clientsWhere(visitor, 'operator').length > 0;
    return (
      <Page title="Runs" shortcuts={{ '/': 'search', j: 'next', k: 'previous', Enter: 'open' }}>
        <Done what={query.done} />
        <Heading title={sought ? 'Search results' : 'Runs'} context="Newest first">
          {canReplay && (
            <a class="button" href={to('/replay', kept)}>
              Replay these…
            </a>
          )}
          {sought && <a href={to('/runs')}>All runs</a>}
        </Heading>
        <div class="toolbar">
          {searchable.length > 0 && (
            <form class="filters" action={to('/runs')} role="search">
              <Input
                name="q"
                type="search"
                label="Key, reference or sender"
                value={sought}
                shortcut="/"
              />
              <button>Search</button>
            </form>
          )}
          {!sought && <RunFilters scope={scope} query={query} />}
        </div>
        {runs.length > 0 ? (
          <RunTable runs={runs} scope={scope} />
        ) : (
          <p class="empty">
            {sought
              ? 'No run has that key, reference or sender. Give it whole, such as ENQ-121.'
              : 'No runs match.'}
          </p>
        )}
        {found.length > runs.length && (
          <a href={to('/runs', { ...kept, before: runs.at(-1)?.record.id })}>Older runs</a>
        )}
      </Page>
    );
  });
}

function RunFilters({ scope, query }: { scope: Scope; query: Fields }) {
  const standings = Object.entries(STANDINGS).map(([value, label]) => ({ value, label }));
  return (
    <Filters path="/runs" scope={scope} query={query}>
      <Select name="standing" label="Status" value={query.standing} options={[ANY, ...standings]} />
      <Select name="period" label="Arrived" value={query.period} options={[ANY, ...PERIODS]} />
    </Filters>
  );
}

export function RunLink({ run }: { run: Run }) {
  return (
    <a href={to(`/runs/${run.record.id}`)} data-row>
      <RunName run={run} />
    </a>
  );
}

function RunTable({ runs, scope }: { runs: Run[]; scope: Scope }) {
  return (
    <Table
      caption="Runs"
      rows={runs}
      columns={{
        Run: (run) => (
          <>
            <RunLink run={run} /> {run.record.mode === 'test' && <Badge tone="plain">Test</Badge>}
          </>
        ),
        Process: ({ record }) => processIn(scope, record.processId).label,
        Status: (run) => <RunStanding run={run} />,
        Arrived: ({ record, client }) => <Moment at={record.createdAt} client={client} />,
      }}
    />
  );
}
