import { z } from 'zod';
import {
  type AiStep,
  type Client,
  type Passage,
  type ProcessVersion,
  type Reference,
  type Step,
  asPassage,
  scoreOf,
} from '../clients/index.ts';
import { type Json, type JsonObject, isJsonObject, valueAt } from '../support/index.ts';
import type { Content } from './content.ts';
import type { ExternalWrite, RunRecord, SignOff, StepResult } from './records.ts';

/** All that is recorded about a run at one revision. Its maps go by step name. */
export interface Run {
  record: RunRecord;
  client: Client;
  version: ProcessVersion;
  content: Content;
  /** A privileged run's whole input, while it is in memory. It is never stored. */
  borrowed?: JsonObject;
  /** The process's stop switch is on. It does not hold test runs. */
  stopped: boolean;
  answers: ReadonlyMap<string, StepResult>;
  writes: ReadonlyMap<string, ExternalWrite>;
  signOffs: ReadonlyMap<string, SignOff>;
}

function objectAt(holder: JsonObject | undefined, key: string): JsonObject | undefined {
  const value = holder?.[key];
  return isJsonObject(value) ? value : undefined;
}

// Each of these is undefined once retention has removed the run's content.

export function businessKeyOf(run: Run): string | undefined {
  const key = run.content.get('input')?.key;
  return typeof key === 'string' ? key : undefined;
}

export function inputOf(run: Run): JsonObject | undefined {
  return run.borrowed ?? objectAt(run.content.get('input'), 'input');
}

const originSchema = z.object({
  id: z.string(),
  textHash: z.string(),
  /** The document was not stored, and is fetched whenever it is needed. */
  isBorrowed: z.boolean().optional(),
});
export type Origin = z.infer<typeof originSchema>;

/** Which document of its source a run is about. */
export function originOf(run: Run): Origin | undefined {
  const origin = run.content.get('input')?.origin;
  return origin ? originSchema.parse(origin) : undefined;
}

/** The text of an input field that passages can be in. */
export function sourceTextOf(run: Run, field: string): string | undefined {
  const value = inputOf(run)?.[field];
  const text = isJsonObject(value) ? value.text : value;
  return typeof text === 'string' ? text : undefined;
}

export function textOfPassage(run: Run, { of, start, end }: Passage): string | undefined {
  return sourceTextOf(run, of)?.slice(start, end);
}

export function modelValueOf(run: Run, step: AiStep): JsonObject | undefined {
  return run.content.get(`answer:${step.name}`);
}

/** The value that a person signed, else the model's, with its score if it has criteria. */
export function effectiveValueOf(run: Run, step: AiStep): JsonObject | undefined {
  const signOff = signOffOf(run, step);
  const signed = objectAt(run.content.get(`decision:${signOff?.decisionId ?? ''}`), 'value');
  return withScore(step, signed ?? modelValueOf(run, step));
}

export function withScore(step: AiStep, value: JsonObject | undefined): JsonObject | undefined {
  const score = value && scoreOf(step.criteria, value);
  return score === undefined ? value : { ...value, score };
}

export function signOffOf(run: Run, { signOffStep }: AiStep): SignOff | undefined {
  return signOffStep === undefined ? undefined : run.signOffs.get(signOffStep);
}

/** What a reference means to the step that reads it. Ask `progressOf` first whether it may. */
export function readValue(run: Run, reader: Step, { source, path }: Reference): Json {
  const value = valueAt(sourceValue(run, reader, source) ?? null, path);
  const passage = run.version.steps.has(source) && isJsonObject(value) && asPassage(value);
  // A condition asks only whether there is a passage, and needs no document for that.
  return passage ? (textOfPassage(run, passage) ?? '') : value;
}

function sourceValue(run: Run, reader: Step, source: string): JsonObject | undefined {
  if (source === 'input') return inputOf(run);
  if (source === 'fields') return run.content.get(`fields:${reader.name}`);
  if (source === 'run') return { id: run.record.id, key: businessKeyOf(run) ?? null };
  const step = run.version.steps.get(source);
  if (step?.kind === 'ai') return effectiveValueOf(run, step);
  return { id: run.writes.get(source)?.targetId ?? null };
}
