import { userTurn } from '../ai/index.ts';
import type { AiStep, Client, Field, ProcessEntry } from '../clients/index.ts';
import { type Run, type RunFilter, findRuns, inputOf, sourceTextOf } from '../ledger/index.ts';
import { type TwinDetail, twinsOf } from '../screening/index.ts';
import { modelInputOf, prepareOutgoing } from '../steps/index.ts';
import { type JsonObject, RelayError, isJsonObject } from '../support/index.ts';
import type { OversightParts } from './parts.ts';

export interface TwinDifference {
  runId: string;
  step: string;
  detail: TwinDetail;
  /** Relay would send one of the two and hold the other for a person. */
  isRefused: boolean;
}

export interface TwinReport {
  cases: number;
  pairs: number;
  differences: TwinDifference[];
}

export interface TwinOrder {
  client: Client;
  process: ProcessEntry;
  /** How many of the latest live runs to take. */
  cases: number;
  seed: number;
}

/** Compares the requests of stored cases with their twins'. Nothing is sent, and no twin is kept. */
export async function checkTwins(parts: OversightParts, order: TwinOrder): Promise<TwinReport> {
  const { client, process, seed } = order;
  const filter: RunFilter = { processIds: [process.id], mode: 'live' };
  const found = await findRuns(parts.database, filter, { limit: order.cases });
  const report: TwinReport = { cases: 0, pairs: 0, differences: [] };
  for (const [index, { id }] of found.entries()) {
    const run = await parts.ledger.load(client, id);
    const pairs = stepsToCheck(run).flatMap((step) => compareWithTwins(run, step, seed + index));
    report.cases += Number(pairs.length > 0);
    report.pairs += pairs.length;
    report.differences.push(...pairs.flatMap((difference) => difference ?? []));
  }
  if (report.pairs > 0) return report;
  throw new RelayError(
    'no_cases',
    `${process.name} has no stored application to make twins of.`,
    'Choose a process that has about_person: true, once it has live runs.',
  );
}

/** Each as far as it reads the input. What it reads of earlier answers follows from their requests. */
function stepsToCheck({ version, record }: Run): AiStep[] {
  if (!version.aboutPerson || record.attention === 'unreadable') return [];
  return [...version.steps.values()]
    .filter((step) => step.kind === 'ai')
    .filter((step) => !step.isSecondOpinion)
    .map((step) => ({ ...step, reads: step.reads.filter(({ source }) => source === 'input') }));
}

/** An entry for each pair: undefined where the two requests are the same. */
function compareWithTwins(run: Run, step: AiStep, seed: number) {
  const inputs = twinInputsOf(run, step, seed);
  const request = inputs.size > 0 ? requestOf(run, step) : undefined;
  return [...inputs].map(([detail, input]): TwinDifference | undefined => {
    const twins = requestOf({ ...run, borrowed: input }, step);
    const isRefused = request === undefined || twins === undefined;
    return twins === request
      ? undefined
      : { runId: run.record.id, step: step.name, detail, isRefused };
  });
}

/** The only part of a request that varies between runs. Undefined if Relay would send nothing. */
function requestOf(run: Run, step: AiStep): string | undefined {
  try {
    const { data } = prepareOutgoing(run.client.policy, true, modelInputOf(run, step));
    return JSON.stringify(userTurn(data, undefined));
  } catch (error) {
    if (error instanceof RelayError) return undefined;
    throw error;
  }
}

/** The run's input with one detail changed in every free text that the step reads. */
function twinInputsOf(run: Run, step: AiStep, seed: number): Map<TwinDetail, JsonObject> {
  const fields = run.version.input.list;
  const { names } = modelInputOf(run, step);
  const inputs = new Map<TwinDetail, JsonObject>();
  for (const field of fields.filter((each) => isProse(each, step))) {
    const text = sourceTextOf(run, field.name);
    if (text === undefined) continue;
    // One seed gives every text the same new name.
    for (const twin of twinsOf({ text, names }, seed)) {
      const input = inputs.get(twin.detail) ?? { ...inputOf(run) };
      const value = input[field.name];
      input[field.name] = isJsonObject(value) ? { ...value, text: twin.text } : twin.text;
      if (twin.detail === 'name') rename(input, fields, twin.names.join(' '));
      inputs.set(twin.detail, input);
    }
  }
  return inputs;
}

function isProse(field: Field, { reads }: AiStep): boolean {
  const isRead = reads.some(({ path: [name = field.name] }) => name === field.name);
  if (field.type === 'text') return isRead && !field.is_name && !field.is_reference;
  return isRead && (field.type === 'file' || field.type === 'mail');
}

function rename(input: JsonObject, fields: Field[], name: string): void {
  for (const field of fields) {
    const value = input[field.name];
    if (field.type === 'text' && field.is_name && value) input[field.name] = name;
    if (field.type === 'mail' && isJsonObject(value))
      input[field.name] = { ...value, fromName: name };
  }
}
