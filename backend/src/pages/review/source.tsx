import { type AiStep, answersUsedBy } from '../../clients/index.ts';
import { type Run, effectiveValueOf, inputOf } from '../../ledger/index.ts';
import { Values } from '../kit/values.tsx';

/** The run's input. For a step, also the rest of what the model was given. */
export function Source({ run, step }: { run: Run; step?: AiStep }) {
  const input = inputOf(run);
  const fields = step && run.content.get(`fields:${step.name}`);
  return (
    <section class="card">
      <h2>What came in</h2>
      {input ? (
        <Values fields={run.version.input.list} values={input} />
      ) : (
        <p>It was deleted at the end of its retention period.</p>
      )}
      {fields && <Values fields={step.fields.list} values={fields} />}
      {input &&
        step &&
        answersUsedBy(run.version, step).map((earlier) => (
          <>
            <h3>{earlier.title}</h3>
            <Values fields={earlier.output.list} values={effectiveValueOf(run, earlier) ?? {}} />
          </>
        ))}
    </section>
  );
}
