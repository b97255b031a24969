import type { AiStep, Client, ProcessVersion, Reference, Step } from '../clients/index.ts';
import { type Json, type JsonObject, isJsonObject, valueAt } from '../support/index.ts';
import type { Content } from './content.ts';
import type { ExternalWrite, RunRecord, SignOff, StepResult } from './records.ts';

/** All that is recorded about a run at one revision. Its maps go by step name. */
export interface Run {
  record: RunRecord;
  client: Client;
  version: ProcessVersion;
  content: Content;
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
  return objectAt(run.content.get('input'), 'input');
}

export function modelValueOf(run: Run, step: AiStep): JsonObject | undefined {
  return run.content.get(`answer:${step.name}`);
}

/** The signed value if a person changed the answer, else the model's. */
export function effectiveValueOf(run: Run, step: AiStep): JsonObject | undefined {
  const signOff = signOffOf(run, step);
  if (signOff?.verdict !== 'changed') return modelValueOf(run, step);
  return objectAt(run.content.get(`decision:${signOff.decisionId ?? ''}`), 'value');
}

export function signOffOf(run: Run, { signOffStep }: AiStep): SignOff | undefined {
  return signOffStep === undefined ? undefined : run.signOffs.get(signOffStep);
}

/** What a reference means to the step that reads it. Ask `progressOf` first whether it may. */
export function readValue(run: Run, reader: Step, { source, path }: Reference): Json {
  return valueAt(sourceValue(run, reader, source) ?? null, path);
}

function sourceValue(run: Run, reader: Step, source: string): JsonObject | undefined {
  if (source === 'input') return inputOf(run);
  if (source === 'fields') return run.content.get(`fields:${reader.name}`);
  if (source === 'run') return { id: run.record.id, key: businessKeyOf(run) ?? null };
  const step = run.version.steps.get(source);
  if (step?.kind === 'ai') return effectiveValueOf(run, step);
  return { id: run.writes.get(source)?.targetId ?? null };
}
