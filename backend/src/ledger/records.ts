import { z } from 'zod';
import { jsonObjectSchema, problemSchema } from '../support/index.ts';

// The ledger's rows. The migrations say what each column is for.

const time = z.coerce.date();

export const modeSchema = z.enum(['live', 'test']);
export type Mode = z.infer<typeof modeSchema>;

export const eventTypeSchema = z.enum(['run.decided', 'run.replayed', 'run.stalled']);
export type EventType = z.infer<typeof eventTypeSchema>;

export const attentionSchema = z.enum([
  'unreadable',
  'document_changed',
  'invalid',
  'write_refused',
  'write_unknown',
  'stalled',
]);
export type Attention = z.infer<typeof attentionSchema>;

export const runStateSchema = z.enum(['open', 'completed', 'set_aside']);

export const runRecord = z.object({
  id: z.string(),
  processId: z.number(),
  versionId: z.number(),
  mode: modeSchema,
  keyHash: z.string(),
  inputHash: z.string(),
  deliveries: z.number(),
  execution: z.string().nullable(),
  revision: z.number(),
  state: runStateSchema,
  attention: attentionSchema.nullable(),
  reason: problemSchema.nullable(),
  continuations: z.number(),
  createdAt: time,
  touchedAt: time,
  dueAt: time.nullable(),
  closedAt: time.nullable(),
  erasedAt: time.nullish(),
});
export type RunRecord = z.infer<typeof runRecord>;

const attempted = {
  step: z.string(),
  attempt: z.number(),
  dueAt: time.nullable(),
  reason: problemSchema.nullable(),
  startedAt: time,
  finishedAt: time.nullable(),
};

export const stepResult = z.object({
  ...attempted,
  state: z.enum(['running', 'retrying', 'usable', 'unsure', 'invalid']),
  backend: z.number().nullish(),
  invalidAttempts: z.number(),
  inputHash: z.string(),
  closedValues: jsonObjectSchema.nullable(),
});
export type StepResult = z.infer<typeof stepResult>;

const terms = z.object({
  strategy: z.enum(['idempotency_key', 'upsert', 'lookup', 'nothing']),
  address: z.string(),
  /** The key's header, or the upsert's field. */
  uniqueBy: z.string().optional(),
  hours: z.number().optional(),
  referenceField: z.string().optional(),
  settleSeconds: z.number().optional(),
});
export type Terms = z.infer<typeof terms>;

export const externalWrite = z.object({
  ...attempted,
  key: z.string(),
  generation: z.number(),
  target: z.string(),
  execution: z.string().nullable(),
  state: z.enum([
    'sending',
    'claimed',
    'retrying',
    'written',
    'shown',
    'refused',
    'unknown',
    'suppressed',
  ]),
  inDoubt: z.boolean(),
  resendUntil: time.nullable(),
  terms: terms.nullable(),
  unreported: z.array(z.object({ attempt: z.number(), holder: z.string(), deadline: time })),
  endedAt: time.nullable(),
  lookAt: time.nullable(),
  announce: z.boolean(),
  claimantHash: z.string().nullable(),
  bodyHash: z.string(),
  targetId: z.string().nullable(),
});
export type ExternalWrite = z.infer<typeof externalWrite>;

export const verdictSchema = z.enum(['approved', 'changed', 'rejected']);
export type Verdict = z.infer<typeof verdictSchema>;

export const signOff = z.object({
  id: z.string(),
  step: z.string(),
  answerStep: z.string(),
  generation: z.number(),
  execution: z.string().nullable(),
  people: z.number(),
  requestedAt: time,
  dueAt: time,
  decisionId: z.string().nullable(),
  verdict: verdictSchema.nullable(),
});
export type SignOff = z.infer<typeof signOff>;

export const aiCall = z.object({
  step: z.string(),
  attempt: z.number(),
  execution: z.string().nullable(),
  promptVersion: z.string(),
  provider: z.string(),
  model: z.string(),
  region: z.string().nullish(),
  requestId: z.string().nullish(),
  outcome: z.enum(['started', 'answered', 'invalid', 'failed', 'lost', 'superseded']),
  reason: z.string().nullish(),
  inputTokens: z.number().nullish(),
  outputTokens: z.number().nullish(),
  cacheReadTokens: z.number().nullish(),
  cacheWrite5mTokens: z.number().nullish(),
  cacheWrite1hTokens: z.number().nullish(),
  costUsd: z.string().nullish(),
  startedAt: time,
  finishedAt: time.nullish(),
});
export type AiCall = z.infer<typeof aiCall>;
