import { z } from 'zod';
import type { AiStep } from '../../clients/index.ts';
import { type Run, callsOf, inputOf, originOf } from '../../ledger/index.ts';
import { unredacted } from '../../redaction/index.ts';
import { DOCUMENT_GONE, borrowDocument, modelInputOf, prepareOutgoing } from '../../steps/index.ts';
import { errorFrom } from '../../support/index.ts';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Moment } from '../kit/time.tsx';
import { Fact, Quoted } from '../kit/values.tsx';
import { to } from '../paths.ts';
import { findRun, recordView } from '../scope.ts';
import type { Site } from '../site.tsx';
import { clientOfProcess, notFound } from '../visitor.ts';

const masking = z.record(
  z.string(),
  z.array(z.object({ start: z.int(), end: z.int(), placeholder: z.string() })),
);

/** Each text as it left. A privileged run's is rebuilt from the offsets recorded when it did. */
function textsSent(run: Run, step: AiStep): { name: string; text: string }[] {
  const input = modelInputOf(run, step);
  const recorded = masking.safeParse(run.content.get(`sent:${step.name}`)).data;
  const { strings } = recorded
    ? unredacted(input.data)
    : prepareOutgoing(run.client.policy, run.version.aboutPerson, input).data;
  return strings.map(({ path, masked }) => {
    const spans = recorded?.[path.join('/')] ?? [];
    const pieces = spans.map(
      ({ start, placeholder }, index) => masked.slice(spans[index - 1]?.end, start) + placeholder,
    );
    return {
      name: path.join('.').replace(/^input\./, ''),
      text: pieces.join('') + masked.slice(spans.at(-1)?.end),
    };
  });
}

export function MaskedText({ text }: { text: string }) {
  const pieces = text.split(/(\[[A-Z_]+_\d+\])/);
  return (
    <bdi class="quoted">
      {pieces.map((piece, index) => (index % 2 ? <mark>{piece}</mark> : piece))}
    </bdi>
  );
}

export function whatWasSentRoutes(site: Site): void {
  site.get('/runs/:id/sent/:step', async ({ visitor, params }) => {
    const found = await findRun(site, visitor, params.id, 'reviewer', 'operator');
    // An operator runs the system, and need not be someone who may read privileged documents.
    if (found.client.policy.privileged)
      clientOfProcess(visitor, found.record.processId, 'reviewer');
    const step = found.version.steps.get(params.step ?? '');
    const calls = (await callsOf(site.database, found)).filter((call) => call.step === step?.name);
    const last = calls.at(-1);
    if (step?.kind !== 'ai' || !last || !inputOf(found)) throw notFound();
    const run = await borrowDocument(site, found);
    if (originOf(run)?.isBorrowed && !run.borrowed) throw errorFrom(DOCUMENT_GONE);
    await recordView(site, visitor, run);

    const isRecorded = run.content.get(`sent:${step.name}`) !== undefined;
    return (
      <Page title="What the model saw">
        <Heading
          title="What the model saw"
          context={
            <>
              <RunName run={run} /> · {step.title}
            </>
          }
        >
          <a href={to(`/runs/${run.record.id}`)}>History</a>
        </Heading>
        <section class="card">
          <dl class="facts">
            <Fact label="Sent">
              <Moment at={last.startedAt} client={run.client} />
            </Fact>
            <Fact label="To">
              {[last.provider, last.model, last.region].filter(Boolean).join(' · ')}
            </Fact>
            <Fact label="Times sent">{calls.length}</Fact>
          </dl>
          <p class="hint">
            {isRecorded
              ? 'This is exactly the text that left, rebuilt from the document and the record of what was masked.'
              : 'This is worked out again from the input, by the rules now in force.'}
          </p>
          <details>
            <summary>The prompt that went with it</summary>
            <Quoted>{step.prompt}</Quoted>
          </details>
        </section>
        {textsSent(run, step).map(
          ({ name, text }) =>
            text && (
              <section class="card">
                <h2>{name}</h2>
                <MaskedText text={text} />
              </section>
            ),
        )}
      </Page>
    );
  });
}
