import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';

export interface Journal<Entry> {
  /** What earlier runs appended, oldest first. */
  past: Entry[];
  append(entry: Entry): void;
}

const lineSchema = z.object({ topic: z.string(), entry: z.unknown() });

/**
 * One topic of the state file, which has a JSON line per change. Appending is synchronous so that
 * nothing is acknowledged before it is kept. With no file, nothing is kept.
 */
export function openJournal<Entry>(
  file: string | undefined,
  topic: string,
  schema: z.ZodType<Entry>,
): Journal<Entry> {
  if (file === undefined) return { past: [], append: () => undefined };
  mkdirSync(dirname(file), { recursive: true });
  const lines = readFileSync(file, { encoding: 'utf8', flag: 'a+' }).split('\n').filter(Boolean);
  try {
    return {
      past: lines
        .map((line) => lineSchema.parse(JSON.parse(line)))
        .filter((line) => line.topic === topic)
        .map((line) => schema.parse(line.entry)),
      append: (entry) => {
        appendFileSync(file, `${JSON.stringify({ topic, entry })}\n`);
      },
    };
  } catch (cause) {
    throw new Error(`The simulator's state file ${file} is damaged. Delete it to start afresh.`, {
      cause,
    });
  }
}
