import { z } from 'zod';
import { labelFor } from '../../clients/index.ts';
import type { GroupImpact, Impact } from '../../fairness/index.ts';
import { fairnessReport } from '../../oversight/index.ts';
import { sinceOf } from '../console/run-filter.ts';
import { Input } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { Badge, Table } from '../kit/table.tsx';
import { to } from '../paths.ts';
import type { Site } from '../site.tsx';
import { PeriodSelect, Share } from './figures.tsx';
import { findScored } from './scored.tsx';

const thresholdSchema = z.string().trim().min(1).transform(Number).pipe(z.number().min(0).max(100));

export function fairnessRoutes(site: Site): void {
  site.get('/oversight/fairness/:id', async (visit) => {
    const { visitor, query } = visit;
    const process = await findScored(site, visit, 'operator', 'viewer');
    const threshold = thresholdSchema.safeParse(query.threshold).data;
    const isMistyped = query.threshold && threshold === undefined;
    const order = { process, threshold, since: sinceOf(query, site.clock()) };
    const report = await fairnessReport(site, order, visitor.session.personId);
    return (
      <Page title="Fairness">
        <Heading title={`Fairness: ${process.version.title}`} context={report.notes.join(' ')} />
        <p class="notice">{report.notice}</p>
        <form class="filters" action={to(`/oversight/fairness/${process.id}`)} aria-label="Filters">
          <PeriodSelect label="Applied" value={query.period} />
          <Input
            name="threshold"
            label="Model’s threshold"
            inputMode="decimal"
            value={query.threshold}
            errors={isMistyped ? { threshold: 'Give a score from 0 to 100.' } : undefined}
          />
          <button>Filter</button>
        </form>
        <p class="hint">
          A ratio is a group’s rate over the highest group’s. One below four fifths is a reason to
          look closer, and with few applicants it is often chance.
        </p>
        {report.model.breakdowns.map(({ traits }, index) => (
          <Comparison {...report} traits={traits} index={index} />
        ))}
      </Page>
    );
  });
}

interface ComparisonProps {
  traits: string[];
  /** Both sides have the same breakdowns, in the same order. */
  index: number;
  model: Impact;
  decisions: Impact;
}

/** The three rates side by side, so that it shows whether people add to the model's gap or close it. */
function Comparison({ traits, index, model, decisions }: ComparisonProps) {
  const title = `By ${traits.map((trait) => labelFor(trait).toLowerCase()).join(' and ')}`;
  const measures = Object.entries({
    'Scored above the median': model.breakdowns[index]?.scoring,
    'Selected by the model': model.breakdowns[index]?.selection,
    'Selected in the end': decisions.breakdowns[index]?.selection,
  }).map(([heading, groups = []]) => ({
    heading,
    groups: new Map(groups.map((each) => [each.group, each])),
  }));
  const rows = [...new Map(measures.flatMap(({ groups }) => [...groups])).values()].sort(
    (a, b) => Number(a.unknown) - Number(b.unknown) || a.group.localeCompare(b.group),
  );
  if (rows.length === 0) return null;
  const columns = measures.map(({ heading, groups }) => {
    return [heading, ({ group }: GroupImpact) => <Rate impact={groups.get(group)} />] as const;
  });
  return (
    <section class="comparison">
      <h2>{title}</h2>
      <Table
        caption={title}
        rows={rows}
        columns={{
          Group: ({ group }) => (
            <bdi class="name">{group.split(' × ').map(labelFor).join(' × ')}</bdi>
          ),
          ...Object.fromEntries(columns),
        }}
      />
    </section>
  );
}

function Rate({ impact }: { impact: GroupImpact | undefined }) {
  if (!impact) return <small>Nobody yet</small>;
  const { selected, applicants, impactRatio, belowFourFifths, small } = impact;
  // A flagged ratio must not be rounded up to 0.80.
  const ratio = belowFourFifths ? Math.min(impactRatio ?? 0, 0.79) : impactRatio;
  return (
    <div class="rate">
      <Share part={selected} whole={applicants} />
      <span>
        {ratio === null ? 'No ratio' : `Ratio ${ratio.toFixed(2)}`}
        {small && <small>Group under 2%</small>}
        {belowFourFifths && <Badge tone="warn">Below four fifths</Badge>}
      </span>
    </div>
  );
}
