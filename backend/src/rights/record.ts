import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { type AiStep, type Field, asPassage, labelFor, scoreOf } from '../clients/index.ts';
import {
  type AiCall,
  type Run,
  callsOf,
  inputOf,
  modelValueOf,
  referencesIn,
  textOfPassage,
  writesOf,
} from '../ledger/index.ts';
import { type RecordedDecision, type Round, isContest, roundsOf } from '../signoff/index.ts';
import type { Json, JsonObject, Queryable } from '../support/index.ts';

export type CaseRecord = Awaited<ReturnType<typeof recordOf>>;
export type Assessment = CaseRecord['assessments'][number];
export type Findings = Assessment['answer'];
export type Generation = Assessment['generations'][number];
export type RecordedWrite = CaseRecord['writes'][number];

/** What went into a run, what the model made of it, what people decided, and where that went. */
export async function recordOf(database: Queryable, run: Run) {
  const { client, version, record } = run;
  const [calls, rounds, writes] = await Promise.all([
    callsOf(database, run),
    roundsOf(database, run),
    recordedWritesOf(database, run),
  ]);
  const input = inputOf(run) ?? {};
  const answered = [...version.steps.values()]
    .filter((step) => step.kind === 'ai')
    .filter((step) => modelValueOf(run, step));
  const read = new Set(
    answered.flatMap(({ reads }) => reads.map(({ source, path }) => `${source}.${path[0] ?? ''}`)),
  );
  return {
    run: record.id,
    client: client.policy.name,
    timeZone: client.policy.time_zone,
    process: { name: version.name, title: version.title, version: version.number },
    mode: record.mode,
    state: record.state,
    reference: referencesIn(version, input)[0] ?? null,
    receivedAt: record.createdAt,
    inputs: version.input.list.map(({ name, label }) => ({
      name,
      label,
      value: input[name] ?? null,
      readByModel: read.has(`input.${name}`),
    })),
    droppedFields: z.array(z.string()).catch([]).parse(run.content.get('input')?.dropped),
    assessments: answered.map((step) => assessmentOf(run, step, calls, rounds)),
    writes,
  };
}

export async function recordedWritesOf(database: Queryable, run: Run) {
  return (await writesOf(database, run)).map((write) => ({
    title: run.version.steps.get(write.step)?.title ?? write.step,
    generation: write.generation,
    target: run.client.policy.targets[write.target]?.label ?? labelFor(write.target),
    targetId: write.targetId,
    state: write.state,
    at: write.finishedAt ?? write.startedAt,
  }));
}

function assessmentOf(run: Run, step: AiStep, calls: AiCall[], rounds: Round[]) {
  const call = calls.findLast((each) => each.step === step.name && each.outcome === 'answered');
  return {
    step: step.name,
    title: step.title,
    isSecondOpinion: step.isSecondOpinion,
    provider: call?.provider ?? null,
    model: call?.model ?? null,
    promptVersion: call?.promptVersion ?? null,
    answeredAt: call?.finishedAt ?? null,
    /** What the canvas sent with the step. */
    fields: run.content.get(`fields:${step.name}`) ?? {},
    answer: findingsIn(run, step, modelValueOf(run, step) ?? {}),
    generations: rounds
      .filter(({ answerStep }) => answerStep === step.name)
      .map((round) => generationOf(run, step, round)),
  };
}

function generationOf(run: Run, step: AiStep, round: Round) {
  const { generation, requestedAt, recordedBy, representations = null } = round;
  return {
    generation,
    requestedAt,
    contest: isContest(round) ? { recordedBy, representations } : null,
    /** Null until enough people have signed. */
    verdict: round.verdict,
    decisions: round.decisions.map((decision) => decisionOf(run, step, decision)),
  };
}

function decisionOf(run: Run, step: AiStep, decision: RecordedDecision) {
  const { value, reason = '' } = decision.content ?? {};
  const models = modelValueOf(run, step) ?? {};
  const changed = step.output.list.filter(
    ({ name }) => value && !isDeepStrictEqual(value[name], models[name]),
  );
  return {
    id: decision.id,
    signedBy: decision.name,
    signedAt: decision.decidedAt,
    reviewMs: decision.reviewMs,
    verdict: decision.verdict,
    reason,
    /** From the model's answer. */
    changes: changed.map((field) => ({
      name: field.name,
      label: field.section ? `${field.section}: ${field.label.toLowerCase()}` : field.label,
      from: readable(run, models[field.name]),
      to: readable(run, value?.[field.name]),
    })),
    signed: value ? findingsIn(run, step, value) : null,
  };
}

/** An answer or a signed value, by criterion. */
function findingsIn(run: Run, step: AiStep, value: JsonObject) {
  const criteria = Object.entries(step.criteria).map(([name, criterion]) => ({
    name,
    label: criterion.label ?? labelFor(name),
    description: criterion.description,
    weight: criterion.weight,
    rating: value[name] ?? null,
    meaning: meaningOf(
      step.output.list.find((field) => field.name === name),
      value[name],
    ),
    evidence: readable(run, value[`${name}_evidence`]),
    explanation: value[`${name}_explanation`] ?? null,
  }));
  const ofCriteria = new Set(
    criteria.flatMap(({ name }) => [name, `${name}_evidence`, `${name}_explanation`]),
  );
  const others = step.signed.list.filter(({ name }) => name in value && !ofCriteria.has(name));
  return {
    score: scoreOf(step.criteria, value) ?? null,
    criteria,
    values: others.map((field) => ({
      name: field.name,
      label: field.label,
      value: readable(run, value[field.name]),
      meaning: meaningOf(field, value[field.name]),
      /** Only a person answers it. */
      isAsked: !step.output.list.includes(field),
    })),
  };
}

function meaningOf(field: Field | undefined, value: Json | undefined): string | null {
  return (field?.type === 'choice' && typeof value === 'string' && field.options[value]) || null;
}

/** A passage as its words. Of a privileged document Relay has only the offsets. */
function readable(run: Run, value: Json = null): Json {
  const passage = asPassage(value);
  return (passage && textOfPassage(run, passage)) ?? value;
}
