import type { Readable } from 'node:stream';
import { z } from 'zod';
import { findSpans, type RedactionOptions } from '../redaction/index.ts';
import { problemOf, RelayError } from '../support/index.ts';

const lineSchema = z.object({
  id: z.union([z.string(), z.number()]),
  text: z.string(),
  names: z.array(z.string()).nullish(),
});

interface Output {
  print: (line: string) => Promise<void>;
  warn: (message: string) => void;
}

/** Answers each line as it arrives. A bad one is reported, and does not stop the rest. */
export async function redactLines(
  input: Readable,
  options: RedactionOptions,
  { print, warn }: Output,
): Promise<void> {
  let [number, failed, firstFailed] = [0, 0, 0];
  for await (const line of linesOf(input)) {
    number++;
    if (!line.trim()) continue;
    let answer: string;
    try {
      const { id, text, names } = parseLine(line);
      const spans = findSpans(text, { ...options, names: [...options.names, ...(names ?? [])] });
      answer = JSON.stringify({ id, spans });
    } catch (error) {
      warn(`Line ${number}: ${problemOf(error).message}`);
      failed++;
      firstFailed ||= number;
      continue;
    }
    await print(answer);
  }
  if (failed === 0) return;
  throw new RelayError(
    'bad_line',
    failed === 1
      ? `Line ${firstFailed} has no answer.`
      : `${failed} lines have no answer, the first being line ${firstFailed}.`,
    'Give one JSON object a line, as {"id": "a", "text": "…", "names": ["…"]}. Names are optional.',
  );
}

// Not readline, which also ends a line at U+2028, a character that JSON allows inside a string.
async function* linesOf(input: Readable): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of input.setEncoding('utf8')) {
    const [first = '', ...rest] = String(chunk).split('\n');
    partial += first;
    for (const next of rest) {
      yield partial;
      partial = next;
    }
  }
  yield partial;
}

function parseLine(line: string): z.infer<typeof lineSchema> {
  try {
    return lineSchema.parse(JSON.parse(line.trim()));
  } catch {
    throw new RelayError(
      'bad_line',
      'It is not a JSON object with an id, a text and, optionally, a list of names.',
      'Correct the line.',
    );
  }
}
