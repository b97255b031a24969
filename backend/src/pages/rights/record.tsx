import type { Run } from '../../ledger/index.ts';
import {
  RECORD_FORMATS,
  type Section,
  decisionRecordOf,
  explanationOf,
  obstacleToContest,
  obstacleToRecord,
  outlineOf,
  recordFile,
} from '../../rights/index.ts';
import { Done } from '../kit/done.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Fact, Quoted } from '../kit/values.tsx';
import { to } from '../paths.ts';
import { findRun } from '../scope.ts';
import type { Site, Visit } from '../site.tsx';
import { download } from './download.ts';

export function recordRoutes(site: Site): void {
  async function open({ visitor, params }: Visit, format: 'page' | 'json' | 'pdf') {
    const run = await findRun(site, visitor, params.id, 'reviewer', 'operator');
    return { run, record: await decisionRecordOf(site, run, format, visitor.session.personId) };
  }

  for (const format of RECORD_FORMATS) {
    site.get(`/runs/:id/record.${format}`, async (visit) => {
      const { record } = await open(visit, format);
      return download(visit, `decision-${record.run}`, format, await recordFile(record, format));
    });
  }

  site.get('/runs/:id/record', async (visit) => {
    const { run, record } = await open(visit, 'page');
    const here = to(`/runs/${record.run}`);
    const contestable = [...run.signOffs.values()].filter((each) => !obstacleToContest(run, each));
    return (
      <Page title="Record of the decision">
        <Done what={visit.query.done} />
        <Heading
          title="Record of the decision"
          context={
            <>
              {record.client} · <RunName run={run} />
            </>
          }
        >
          <a href={here}>History</a>
          {RECORD_FORMATS.map((format) => (
            <a class="button" href={`${here}/record.${format}`}>
              Download {format.toUpperCase()}
            </a>
          ))}
          {contestable.map(({ id, step }) => (
            <a class="button" href={`${here}/contest/${id}`}>
              Record a contest
              {contestable.length > 1 && `: ${run.version.steps.get(step)?.title ?? step}`}…
            </a>
          ))}
        </Heading>
        <div class="beside">
          <Part title="The explanation, to send to the person" sections={explanationOf(record)} />
          <Part title="The full record" sections={outlineOf(record)} />
        </div>
      </Page>
    );
  });
}

export function RecordLink({ run }: { run: Run }) {
  if (obstacleToRecord(run)) return null;
  return (
    <a class="button" href={to(`/runs/${run.record.id}/record`)}>
      Record of the decision
    </a>
  );
}

function Part({ title, sections }: { title: string; sections: Section[] }) {
  return (
    <section aria-label={title}>
      <p>
        <strong>{title}</strong>
      </p>
      {sections.map(({ heading, paragraphs = [], facts = [] }) => (
        <div class="card">
          <h2>{heading}</h2>
          {paragraphs.map((paragraph) => (
            <p>
              <Quoted>{paragraph}</Quoted>
            </p>
          ))}
          {facts.length > 0 && (
            <dl class="facts">
              {facts.map(([label, text]) => (
                <Fact label={label}>
                  <Quoted>{text}</Quoted>
                </Fact>
              ))}
            </dl>
          )}
        </div>
      ))}
    </section>
  );
}
