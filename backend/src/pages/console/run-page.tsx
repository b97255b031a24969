import { sumOfCosts } from '../../cost/index.ts';
import { type Run, type Status, businessKeyOf, progressOf } from '../../ledger/index.ts';
import { documentNameOf } from '../../steps/index.ts';
import { Done } from '../kit/done.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Badge, type Tone, counted } from '../kit/table.tsx';
import { Moment } from '../kit/time.tsx';
import { Fact, Quoted } from '../kit/values.tsx';
import { useViewing } from '../kit/viewing.ts';
import { to } from '../paths.ts';
import { Source } from '../review/source.tsx';
import { RecordLink } from '../rights/record.tsx';
import { findRun, recordView, seesContent } from '../scope.ts';
import type { Site } from '../site.tsx';
import { clientsWhere } from '../visitor.ts';
import { RunStanding } from './standing.tsx';
import { type Happening, dollars, timelineOf } from './timeline.tsx';
import { Remedies, troubleWith } from './trouble.tsx';

const STEP_STATES: Record<Status['state'], [Tone, string]> = {
  blocked: ['plain', 'Later'],
  ready: ['plain', 'Next'],
  running: ['plain', 'Under way'],
  retrying: ['warn', 'To be retried'],
  stopped: ['warn', 'Stopped'],
  waiting: ['warn', 'With a reviewer'],
  failed: ['bad', 'Needs attention'],
  done: ['good', 'Done'],
  skipped: ['plain', 'Not needed'],
};

export function runPageRoutes(site: Site): void {
  site.get('/runs/:id', async ({ visitor, params, query }) => {
    const run = await findRun(site, visitor, params.id, 'reviewer', 'operator', 'viewer');
    const { happenings, calls, viewers } = await timelineOf(site.database, run);
    await recordView(site, visitor, run);

    const showsContent = seesContent(visitor, run);
    const isOperator = clientsWhere(visitor, 'operator').includes(run.client);
    const trouble = troubleWith(run, site.clock());
    const costs = calls.flatMap(({ costUsd }) => costUsd ?? []);
    const unknown = calls.length - costs.length;
    // Whoever must go and find a document that Relay could not use needs its name.
    const fileName =
      showsContent && trouble && (await documentNameOf(site.sources, run).catch(() => undefined));
    const key = showsContent && businessKeyOf(run);
    return (
      <Page title="Run">
        <Done what={query.done} />
        <Heading
          title={<RunName run={run} />}
          context={
            <>
              {run.client.policy.name} · {run.version.title} <RunStanding run={run} />{' '}
              {run.record.mode === 'test' && <Badge tone="plain">Test run</Badge>}
            </>
          }
        >
          {showsContent && <RecordLink run={run} />}
          {isOperator && run.record.state !== 'set_aside' && !run.record.erasedAt && !trouble && (
            <a class="button" href={to('/replay', { run: run.record.id })}>
              Replay…
            </a>
          )}
        </Heading>
        {trouble && (
          <div class="notice bad">
            <p>
              <strong>{trouble.message}</strong> {trouble.suggestion}
            </p>
            {isOperator && <Remedies run={run} />}
          </div>
        )}
        <div class="beside">
          <section class="card">
            <h2>What happened</h2>
            <ol class="timeline">
              {happenings.map((happening) => (
                <Entry
                  {...happening}
                  run={run}
                  n8nUrl={isOperator ? site.settings.n8nUrl : undefined}
                />
              ))}
            </ol>
          </section>
          <div>
            <section class="card">
              <h2>Steps</h2>
              <Steps run={run} />
              <dl class="facts">
                <Fact label="Model cost">
                  {dollars(sumOfCosts(costs))}
                  {unknown > 0 && `, and ${counted(unknown, 'call')} of unknown cost`}
                </Fact>
                {fileName && (
                  <Fact label="File">
                    <Quoted>{fileName}</Quoted>
                  </Fact>
                )}
                <Fact label="Version">{run.version.number}</Fact>
                {key && (
                  <Fact label="Key">
                    <Quoted>{key}</Quoted>
                  </Fact>
                )}
                <Fact label="Run id">
                  <Quoted>{run.record.id}</Quoted>
                </Fact>
                {viewers.length > 0 && <Fact label="Seen by">{viewers.join(', ')}</Fact>}
              </dl>
            </section>
            {showsContent && run.record.attention !== 'unreadable' && <Source run={run} />}
          </div>
        </div>
      </Page>
    );
  });
}

function Steps({ run }: { run: Run }) {
  const { visitor, now } = useViewing();
  const isReviewer = visitor && clientsWhere(visitor, 'reviewer').includes(run.client);
  return (
    <ol class="steps">
      {[...progressOf(run, now)].map(([name, { state }]) => {
        const [tone, label] = STEP_STATES[state];
        const title = run.version.steps.get(name)?.title;
        const signOff = isReviewer && run.signOffs.get(name);
        return (
          <li>
            {signOff ? <a href={to(`/review/${signOff.id}`)}>{title}</a> : title}
            <Badge tone={tone}>{label}</Badge>
          </li>
        );
      })}
    </ol>
  );
}

function Entry({
  run,
  n8nUrl,
  ...happening
}: Happening & { run: Run; n8nUrl: string | undefined }) {
  const { at, what, notes = [], content, execution } = happening;
  const [workflow, id] = execution?.split('/') ?? [];
  return (
    <li>
      <strong>{what}</strong>
      <small>
        <Moment at={at} client={run.client} />
        {notes.map((note) => note && ` · ${note}`)}
        {n8nUrl && workflow && id && (
          <>
            {' · '}
            <a href={`${n8nUrl.replace(/\/$/, '')}/workflow/${workflow}/executions/${id}`}>
              n8n execution {id}
            </a>
          </>
        )}
      </small>
      {seesContent(useViewing().visitor, run) && content}
    </li>
  );
}
