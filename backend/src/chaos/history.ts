import { isDeepStrictEqual } from 'node:util';
import type { Firm } from './rig.ts';

/** One mail or document, and what the campaign did about it. */
export interface Item {
  reference: string;
  firm: Firm;
  /** False for spam and automatic mail. */
  deservesRecords: boolean;
  /** What its reviewer will do, if asked. `choice` answers any question that the form leaves open. */
  verdict: { action: 'approve' | 'reject'; choice: number };
  /** When a reviewer first sent that verdict. */
  decidedAt?: number;
  /** The collection whose first reply about it is to be dropped. */
  dropsReplyOf?: string;
}

export type History = ReturnType<typeof createHistory>;

/** Every reference has this shape, so one can be found in any page or record. */
export const referenceIn = (text: string) => /\b[A-Z]{3}-\d{5}\b/.exec(text)?.[0] ?? '';

/** What the campaign did and was told. With the simulator's records, it is all that is judged. */
export function createHistory() {
  const answers = new Map<string, Record<string, unknown>>();
  const secondAnswers = new Set<string>();
  const faults = new Map<string, number>();
  const errors = new Map<string, number>();
  const add = (counts: Map<string, number>, name: string) =>
    counts.set(name, (counts.get(name) ?? 0) + 1);

  return {
    items: new Map<string, Item>(),
    faults,
    errors,
    secondAnswers,
    /** Steps whose frozen caller, once woken, was not given the answer recorded meanwhile. */
    unfenced: new Set<string>(),
    /** Runs with a write call that was cut off, failed, or outlasted the target's timeout. */
    interrupted: new Set<string>(),
    noteFault: (kind: string) => add(faults, kind),
    noteError: (code: string) => add(errors, code),
    /** Field by field, since a sign-off adds the fields that only a person fills in. */
    noteAnswer(step: string, value: Record<string, unknown>): void {
      const given = Object.entries(value).filter(([, each]) => each !== null);
      const known = answers.get(step) ?? {};
      if (given.some(([name, each]) => name in known && !isDeepStrictEqual(known[name], each))) {
        secondAnswers.add(step);
      }
      answers.set(step, { ...Object.fromEntries(given), ...known });
    },
  };
}
