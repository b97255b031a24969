import type { AiStep, Field, Policy } from '../clients/index.ts';
import { type Run, inputOf, readValue } from '../ledger/index.ts';
import { type Redacted, redact, unredacted } from '../redaction/index.ts';
import { type JsonObject, valueAt } from '../support/index.ts';

interface ModelInput {
  data: JsonObject;
  /** Names that the run knows, whether or not the step reads their fields. */
  names: string[];
}

/** Exactly what the step lists under `reads`, taken from the ledger and never from the item. */
export function modelInputOf(run: Run, step: AiStep): ModelInput {
  const data = Object.fromEntries(
    step.reads.map((each) => [each.text, readValue(run, step, each)]),
  );
  const names = [
    ...namesIn(run.version.input.list, inputOf(run)),
    ...namesIn(step.fields.list, run.content.get(`fields:${step.name}`)),
  ];
  return { data, names };
}

function namesIn(fields: Field[], values: JsonObject = {}): string[] {
  return fields
    .map((field) => {
      if (field.type === 'mail') return valueAt(values, [field.name, 'fromName']);
      return field.type === 'text' && field.is_name ? values[field.name] : null;
    })
    .filter((name) => typeof name === 'string');
}

export function redactFor(policy: Policy, { data, names }: ModelInput): Redacted {
  return policy.opt_out.includes('redaction') ? unredacted(data) : redact(data, { names });
}
