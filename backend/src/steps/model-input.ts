import { type AiStep, type Field, type Reference, documentFieldsReadBy } from '../clients/index.ts';
import { type ReadFile, fileSchema, mailSchema } from '../documents/index.ts';
import { type Run, inputOf, readValue } from '../ledger/index.ts';
import {
  type Json,
  type JsonObject,
  type Problem,
  isJsonObject,
  problem,
  valueAt,
} from '../support/index.ts';

export interface ModelInput {
  /** By reference, such as `input.contract`. */
  data: JsonObject;
  /** Names that the run knows, whether or not the step reads their fields. */
  names: string[];
}

/** Exactly what the step lists under `reads`, taken from the ledger and never from the item. */
export function modelInputOf(run: Run, step: AiStep): ModelInput {
  const data = Object.fromEntries(
    step.reads.map((each) => [each.text, shownAs(run, each, readValue(run, step, each))]),
  );
  const names = [
    ...namesIn(run.version.input.list, inputOf(run)),
    ...namesIn(step.fields.list, run.content.get(`fields:${step.name}`)),
  ];
  return { data, names };
}

/** Of a document the model sees the text: never what is hidden in it, and only when the step asks. */
function shownAs(run: Run, { source, path: [name, part] }: Reference, value: Json): Json {
  const field = run.version.input.list.find((each) => source === 'input' && each.name === name);
  if (field?.type === 'file' && !part) return valueAt(value, ['text']);
  if (field?.type !== 'mail') return value;
  if (part === 'documents')
    return documentsIn(run, field).map(({ name, text }) => ({ name, text }));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([key]) => key !== 'documents'));
}

function documentsIn(run: Run, { name, type }: Field): ReadFile[] {
  const value = inputOf(run)?.[name];
  if (!value) return [];
  return type === 'file' ? [fileSchema.parse(value)] : (mailSchema.parse(value).documents ?? []);
}

export const FROM_SCAN = problem(
  'from_scan',
  'The answer was drawn from a scan, whose names and figures may have been misread.',
  'Send the item to Request Sign-off, and check the answer against the scan itself.',
);

/** Why a person must see the answer, however sure the model is. */
export function doubtAboutInput(run: Run, step: AiStep): Problem | undefined {
  const fields = documentFieldsReadBy(run.version, step);
  return fields.some((field) => documentsIn(run, field).some(({ ocr }) => ocr))
    ? FROM_SCAN
    : undefined;
}

function namesIn(fields: Field[], values: JsonObject = {}): string[] {
  return fields
    .map((field) => {
      if (field.type === 'mail') return valueAt(values, [field.name, 'fromName']);
      return field.type === 'text' && field.is_name ? values[field.name] : null;
    })
    .filter((name) => typeof name === 'string');
}
