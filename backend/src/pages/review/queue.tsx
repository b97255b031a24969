import { countOpenSignOffs, findSignOff, listOpenSignOffs } from '../../signoff/index.ts';
import { Done } from '../kit/done.tsx';
import { Filters } from '../kit/filters.tsx';
import { Select } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Table, counted } from '../kit/table.tsx';
import { Relative } from '../kit/time.tsx';
import { linksToScored } from '../oversight/scored.tsx';
import { to } from '../paths.ts';
import { processIn, recordList, scopeOf } from '../scope.ts';
import type { Site } from '../site.tsx';
import { Due } from './due.tsx';
import { keptFilter, queueFilter } from './queue-filter.ts';

const PAGE_SIZE = 25;
const MOST_COUNTED = 1000;
const DUE = [
  { value: '', label: 'Any time' },
  { value: 'soon', label: 'Within a day' },
  { value: 'overdue', label: 'Overdue' },
];

export function queueRoutes(site: Site): void {
  const { database, ledger, clock } = site;

  site.get('/review', async (visit) => {
    const { visitor, query } = visit;
    const scope = await scopeOf(site, visit, 'reviewer');
    const filter = queueFilter(scope, visit, clock());
    const after = await findSignOff(database, query.after);
    const [items, count] = await Promise.all([
      listOpenSignOffs(database, filter, { limit: PAGE_SIZE + 1, after }),
      countOpenSignOffs(database, filter, MOST_COUNTED + 1),
    ]);
    const rows = await Promise.all(
      items.slice(0, PAGE_SIZE).map(async (item) => {
        const process = processIn(scope, item.processId);
        return { ...item, process, run: await ledger.load(process.client, item.runId) };
      }),
    );
    await recordList(
      site,
      visitor,
      rows.map(({ run }) => run),
    );

    const kept = keptFilter(query);
    const shortlists = await linksToScored(site, scope, '/shortlist', 'Shortlist');
    const [first] = rows;
    const waiting =
      count > MOST_COUNTED ? `Over ${counted(MOST_COUNTED, 'item')}` : counted(count, 'item');
    return (
      <Page title="To review" shortcuts={{ j: 'next', k: 'previous', Enter: 'open' }}>
        <Done what={query.done} />
        <Heading
          title={scope.mode === 'live' ? 'To review' : 'Test runs to review'}
          context={first && `${waiting}, oldest first`}
        >
          {shortlists}
          {first && (
            <a class="button primary" href={to(`/review/${first.id}`, kept)}>
              Start reviewing
            </a>
          )}
        </Heading>
        <Filters path="/review" scope={scope} query={query}>
          <Select name="due" label="Due" value={query.due} options={DUE} />
        </Filters>
        {first ? (
          <Table
            caption="Items waiting for sign-off"
            rows={rows}
            columns={{
              Item: ({ id, run }) => (
                <a href={to(`/review/${id}`, kept)} data-row>
                  <RunName run={run} />
                </a>
              ),
              Task: ({ run, step, process }) => (
                <span>
                  {run.version.steps.get(step)?.title} <small>{process.label}</small>
                </span>
              ),
              Asked: ({ requestedAt }) => <Relative at={requestedAt} />,
              Due: ({ dueAt }) => <Due at={dueAt} />,
            }}
          />
        ) : (
          <p class="empty">Nothing is waiting for you here.</p>
        )}
        {items.length > PAGE_SIZE && (
          <a href={to('/review', { ...kept, after: rows.at(-1)?.id })}>Later items</a>
        )}
      </Page>
    );
  });
}
