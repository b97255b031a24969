import { z } from 'zod';
import { type AiStep, labelFor } from '../../clients/index.ts';
import type { Run } from '../../ledger/index.ts';
import { type Place, type Ranked, shortlistOf } from '../../oversight/index.ts';
import { Select } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Badge, Table, type Tone, counted } from '../kit/table.tsx';
import { to } from '../paths.ts';
import { recordList } from '../scope.ts';
import type { Site } from '../site.tsx';
import { findScored } from './scored.tsx';

const PAGE_SIZE = 25;
const PLACES: Record<Place, [Tone, string]> = {
  to_decide: ['warn', 'To decide'],
  selected: ['good', 'Shortlisted'],
  declined: ['plain', 'Declined'],
  decided: ['plain', 'Decided'],
  attention: ['bad', 'Needs attention'],
  assessing: ['plain', 'Being assessed'],
  closed: ['plain', 'No outcome'],
};

export function shortlistRoutes(site: Site): void {
  site.get('/shortlist/:id', async (visit) => {
    const { visitor, query } = visit;
    const { id, client, version, step } = await findScored(site, visit, 'reviewer');
    const mode = query.mode === 'test' ? 'test' : undefined;
    const all = await shortlistOf(site, { id, client, version, step }, mode ?? 'live');
    const byPlace = Map.groupBy(all, ({ place }): string => place);
    const listed = query.place ? (byPlace.get(query.place) ?? []) : all;

    const pages = Math.max(Math.ceil(listed.length / PAGE_SIZE), 1);
    const page = Math.min(z.coerce.number().int().min(1).catch(1).parse(query.page), pages);
    const rows = await Promise.all(
      listed
        .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
        .map(async (row) => ({ ...row, run: await site.ledger.load(client, row.runId) })),
    );
    await recordList(
      site,
      visitor,
      rows.map(({ run }) => run),
    );

    const address = (place?: string, number?: number) =>
      to(`/shortlist/${id}`, { mode, place, page: number?.toString() });
    const places = Object.entries(PLACES).flatMap(([value, [, label]]) => {
      const count = byPlace.get(value)?.length ?? 0;
      return count > 0 || value === query.place ? { value, label: `${label} (${count})` } : [];
    });
    const stuck = byPlace.get('attention')?.length;
    return (
      <Page title="Shortlist" shortcuts={{ j: 'next', k: 'previous', Enter: 'open' }}>
        <Heading
          title={`${mode ? 'Test shortlist' : 'Shortlist'}: ${version.title}`}
          context={`${counted(all.length, 'applicant')}, highest score first. A score is a guide that can be wrong, so open each application to decide.`}
        />
        {stuck && query.place !== 'attention' && (
          <p class="notice bad">
            <a href={address('attention')}>Needs attention: {counted(stuck, 'applicant')}</a>. Those
            with no score are at the end of the list.
          </p>
        )}
        <form class="filters" action={to(`/shortlist/${id}`)} aria-label="Filters">
          {mode && <input type="hidden" name="mode" value={mode} />}
          <Select
            name="place"
            label="Status"
            value={query.place}
            options={[{ value: '', label: `All (${all.length})` }, ...places]}
          />
          <button>Filter</button>
        </form>
        {rows.length > 0 ? (
          <Ranking rows={rows} step={step} reviewQuery={{ process: String(id), mode }} />
        ) : (
          <p class="empty">There are no applicants here.</p>
        )}
        {pages > 1 && (
          <nav class="actions" aria-label="Pages">
            {page > 1 && <a href={address(query.place, page - 1)}>Previous</a>}
            <span>{`Page ${page} of ${pages}`}</span>
            {page < pages && <a href={address(query.place, page + 1)}>Next</a>}
          </nav>
        )}
      </Page>
    );
  });
}

interface RankingProps {
  rows: (Ranked & { run: Run })[];
  step: AiStep;
  reviewQuery: Record<string, string | undefined>;
}

function Ranking({ rows, step, reviewQuery }: RankingProps) {
  const criteria = Object.entries(step.criteria).map(([name, { label, weight }]) => {
    const rating = ({ ratings: { [name]: given } }: Ranked) =>
      typeof given === 'string' && <span class={`rating ${given}`}>{labelFor(given)}</span>;
    return [`${label ?? labelFor(name)} ×${weight}`, rating] as const;
  });
  return (
    <div class="ranking">
      <Table
        caption="Applicants by score, with each criterion’s weight and rating"
        rows={rows}
        columns={{
          Applicant: ({ run, runId, signOffId }) => (
            <a
              href={signOffId ? to(`/review/${signOffId}`, reviewQuery) : to(`/runs/${runId}`)}
              data-row
            >
              <RunName run={run} />
            </a>
          ),
          Rank: ({ rank }) => rank,
          Score: ({ score, modelScore }) => (
            <span>
              <strong>{score ?? 'None'}</strong>
              {score !== modelScore && <small>model: {modelScore}</small>}
            </span>
          ),
          ...Object.fromEntries(criteria),
          Status: ({ place }) => <Badge tone={PLACES[place][0]}>{PLACES[place][1]}</Badge>,
        }}
      />
    </div>
  );
}
