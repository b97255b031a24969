import { z } from 'zod';
import { type AiStep, answersUsedBy, asPassage } from '../../clients/index.ts';
import { fileSchema } from '../../documents/index.ts';
import { type Run, effectiveValueOf, inputOf, originOf, sourceTextOf } from '../../ledger/index.ts';
import { scrub } from '../../screening/index.ts';
import type { JsonObject } from '../../support/index.ts';
import type { Mark } from '../kit/marked-text.tsx';
import { Values } from '../kit/values.tsx';
import { to } from '../paths.ts';
import { withQuotes } from './passages.ts';

interface SourceProps {
  run: Run;
  step?: AiStep;
  /** The answer whose passages are highlighted. */
  value?: JsonObject;
}

/** The run's input. For a step, also the rest of what the model was given. */
export function Source({ run, step, value = {} }: SourceProps) {
  const input = inputOf(run);
  if (!input)
    return <p class="card">What came in was deleted with the rest of the run’s content.</p>;

  const fields = step && run.content.get(`fields:${step.name}`);
  const isWithheld = originOf(run)?.isBorrowed && !run.borrowed;
  const listed = run.version.input.list.filter(({ name }) => !isWithheld || name in input);
  const instructions = instructionsIn(run);
  const hasHiddenText = Object.values(input).some(
    (each) => fileSchema.safeParse(each).data?.hidden.length,
  );
  const marks = Map.groupBy([...passagesIn(step, value), ...instructions], ({ of }) => of);
  const dropped = z.array(z.string()).catch([]).parse(run.content.get('input')?.dropped);
  return (
    <section
      class={marks.size > 0 ? 'card document' : 'card'}
      aria-labelledby="source"
      tabindex={marks.size > 0 ? 0 : undefined}
    >
      <h2 id="source">What came in</h2>
      {instructions.length > 0 && (
        <p class="notice warn">
          Some of this is written to instruct the model. It is marked, and the model was not shown
          it.
        </p>
      )}
      {hasHiddenText && (
        <p class="notice warn">
          The file holds hidden text. It is at the end, and the model was not shown it.
        </p>
      )}
      <Values fields={listed} values={input} marks={marks} />
      {isWithheld && (
        <p>
          The document is privileged. It stays in the client’s own store, and Relay keeps none of
          its text.
        </p>
      )}
      {fields && <Values fields={step.fields.list} values={fields} />}
      {step &&
        answersUsedBy(run.version, step).map((earlier) => (
          <>
            <h3>{earlier.title}</h3>
            <Values
              fields={earlier.signed.list}
              values={withQuotes(run, effectiveValueOf(run, earlier))}
            />
          </>
        ))}
      {dropped.length > 0 && (
        <p class="hint">Fields that came too and were dropped: {dropped.join(', ')}.</p>
      )}
    </section>
  );
}

export function WhatWasSentLink({ run, step }: { run: Run; step: AiStep }) {
  return <a href={to(`/runs/${run.record.id}/sent/${step.name}`)}>What the model saw</a>;
}

function passagesIn(step: AiStep | undefined, value: JsonObject): (Mark & { of: string })[] {
  return (step?.output.list ?? []).flatMap(({ name, label, section, isFlag }) => {
    const passage = asPassage(value[name]);
    return passage
      ? { ...passage, id: `passage-${name}`, label: isFlag ? label : (section ?? label), isFlag }
      : [];
  });
}

function instructionsIn(run: Run): (Mark & { of: string })[] {
  if (!run.version.aboutPerson) return [];
  return run.version.input.list.flatMap(({ name }) => {
    const { instructions } = scrub(sourceTextOf(run, name) ?? '', { names: [] });
    return instructions.map((range) => ({
      ...range,
      of: name,
      label: 'Instruction to the model',
      isFlag: true,
    }));
  });
}
