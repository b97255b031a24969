import { z } from 'zod';
import {
  type AiStep,
  type Client,
  type ProcessEntry,
  type ProcessVersion,
  scoredStepOf,
  selectionRuleOf,
} from '../clients/index.ts';
import { type Mode, attentionSchema, runStateSchema, verdictSchema } from '../ledger/index.ts';
import { type JsonObject, RelayError, selectRows } from '../support/index.ts';
import type { OversightParts } from './parts.ts';

/** A process that has criteria, as its current version has them. */
export interface ScoredProcess {
  id: number;
  client: Client;
  version: ProcessVersion;
  step: AiStep;
}

type Parts = Pick<OversightParts, 'database' | 'directory'>;

async function asScored({ directory }: Parts, client: Client, { id, versionIds }: ProcessEntry) {
  const versionId = versionIds.live ?? versionIds.test;
  const version = versionId === null ? undefined : await directory.version(versionId);
  const step = version && scoredStepOf(version);
  return step && { id, client, version, step };
}

export async function scoredProcessesOf(parts: Parts, clients: Client[]): Promise<ScoredProcess[]> {
  const all = clients.flatMap((client) =>
    client.processes.map((entry) => asScored(parts, client, entry)),
  );
  return (await Promise.all(all)).filter((each) => each !== undefined);
}

export async function scoredProcessOf(parts: Parts, client: Client, entry: ProcessEntry) {
  const scored = await asScored(parts, client, entry);
  if (scored) return scored;
  throw new RelayError(
    'no_criteria',
    `${entry.name} has no step with criteria, so it scores nobody.`,
    'Choose a process that has, or give relay fairness a CSV of your own figures.',
  );
}

// The ledger holds only closed values here. Checking each as JSON would take most of the time.
const closedValues = z.custom<JsonObject>((value) => typeof value === 'object').nullable();

const applicantRow = z.object({
  runId: z.string(),
  versionId: z.number(),
  state: runStateSchema,
  attention: attentionSchema.nullable(),
  model: closedValues,
  /** The latest request, which after an appeal is not the one that was decided. */
  signOffId: z.string().nullable(),
  isWaiting: z.boolean(),
  verdict: verdictSchema.nullable(),
  signed: closedValues,
});

export interface Assessed extends z.infer<typeof applicantRow> {
  /** By the final decision. Undefined without one, or if the process does not say what selects. */
  isSelected: boolean | undefined;
}

const SELECT = `
  select runs.id as run_id, version_id, runs.state, attention, answer.closed_values as model,
    request.id as sign_off_id, request.id is not null and request.decision_id is null as is_waiting,
    final.verdict, final.closed_values as signed
  from runs
  left join step_results answer on answer.run_id = runs.id and answer.step = $3
  left join lateral (
    select id, decision_id from sign_offs
    where run_id = runs.id and answer_step = $3 and withdrawn_at is null
    order by generation desc limit 1) request on true
  left join lateral (
    select verdict, closed_values from sign_offs join decisions on decisions.id = decision_id
    where run_id = runs.id and answer_step = $3
    order by generation desc limit 1) final on true
  where runs.process_id = $1 and runs.mode = $2 and content_removed_at is null
    and ($4::timestamptz is null or created_at >= $4)
  order by runs.id`;

/** Everyone whose application Relay still holds, in order of arrival. Nothing is decrypted. */
export async function applicantsOf(
  { database, directory }: Parts,
  { id, version, step }: ScoredProcess,
  { mode, since }: { mode: Mode; since?: Date },
): Promise<Assessed[]> {
  const values = [id, mode, step.name, since];
  const rows = await selectRows(database, applicantRow, { text: SELECT, values });

  // An option means what it meant in the version that it was signed under.
  const rules = new Map<number, ReturnType<typeof selectionRuleOf>>();
  for (const versionId of new Set(rows.map((row) => row.versionId))) {
    const own = await directory.version(versionId);
    const ownStep = own.steps.get(step.name);
    const rule = ownStep?.kind === 'ai' ? selectionRuleOf(own, ownStep) : undefined;
    rules.set(versionId, rule ?? selectionRuleOf(version, step));
  }
  return rows.map((row) => ({
    ...row,
    isSelected: row.signed ? rules.get(row.versionId)?.(row.signed) : undefined,
  }));
}

export function scoreIn(values: JsonObject | null): number | undefined {
  return typeof values?.score === 'number' ? values.score : undefined;
}
