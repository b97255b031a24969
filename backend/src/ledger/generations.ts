import type { Step } from '../clients/index.ts';
import type { ExternalWrite } from './records.ts';
import { type Run, signOffOf } from './run.ts';

// A contest adds a sign-off of a new generation. The writes that rest on it are then due again,
// under new keys, and what was written before stays as it is.

export const FIRST_GENERATION = 1;

/** The steps whose results a step reads, or tests in its condition. */
export function sourcesOf({ version }: Run, step: Step): Step[] {
  const references = [...step.reads, ...step.when.map(({ reference }) => reference)];
  const names = new Set(references.map(({ source }) => source));
  return [...names].flatMap((name) => version.steps.get(name) ?? []);
}

export function latestGenerationOf({ signOffs }: Run): number {
  return Math.max(FIRST_GENERATION, ...signOffs.values().map(({ generation }) => generation));
}

/** That of the latest decision that a write rests on, itself or through an earlier write's id. */
export function generationOf(run: Run, write: string): number {
  if (latestGenerationOf(run) === FIRST_GENERATION) return FIRST_GENERATION;
  const generations = new Map<string, number | undefined>();
  const of = ({ name }: Pick<Step, 'name'>) => generations.get(name) ?? FIRST_GENERATION;
  for (const step of run.version.steps.values()) {
    const inherited = Math.max(FIRST_GENERATION, ...sourcesOf(run, step).map(of));
    generations.set(step.name, step.kind === 'ai' ? signOffOf(run, step)?.generation : inherited);
  }
  return of({ name: write });
}

/** A write of an older generation is history, and its step counts as not started. */
export function withoutSupersededWrites(run: Run): Run {
  if (latestGenerationOf(run) === FIRST_GENERATION) return run;
  const isCurrent = ([step, write]: [string, ExternalWrite]) =>
    write.generation >= generationOf(run, step);
  return { ...run, writes: new Map(run.writes.entries().filter(isCurrent)) };
}
