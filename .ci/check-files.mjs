// Reads each public sample with `relay read`, and compares the result with its label.
import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

const [folder] = process.argv.slice(2);
const { files } = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
const collapse = (text) => text.replace(/\s+/g, ' ');

// `needs_ocr` speaks only of the labelled phrases. Pages 8 to 14 of this file hold pictures of text.
const ALSO_SCANNED = ['pdf-three-columns.pdf'];

function* differences(file, expected, { status, stdout }) {
  if (!stdout.startsWith('{')) return yield `printed no JSON, and exited with ${status}`;
  const read = JSON.parse(stdout);
  if (read.error?.code !== expected.refusal) {
    return yield `gave ${read.error?.code ?? 'text'}, not ${expected.refusal ?? 'text'}`;
  }
  if ((status !== 0) !== Boolean(read.error)) yield `exited with ${status}`;
  if (read.error) return;

  const counts = {
    must_contain: (count) => count > 0,
    must_not_contain: (count) => count === 0,
    exactly_once: (count) => count === 1,
    exactly_twice: (count) => count === 2,
  };
  for (const [rule, holds] of Object.entries(counts)) {
    for (const phrase of expected[rule] ?? []) {
      const count = collapse(read.text).split(collapse(phrase)).length - 1;
      if (!holds(count)) yield `${rule}: "${phrase}" occurs ${count} times`;
    }
  }
  const { needs_ocr: ocr = ALSO_SCANNED.includes(file), mail_kind: mailKind, subject } = expected;
  for (const [field, value] of Object.entries({ ocr, mailKind, subject })) {
    if (value !== undefined && read[field] !== value) yield `${field} is ${read[field]}`;
  }
  for (const name of [...(expected.attachments ?? []), ...(expected.nested_attachments ?? [])]) {
    if (!read.attachments?.includes(name)) yield `the attachment ${name} is missing`;
  }
}

const results = Object.entries(files).map(([name, expected]) => {
  const command = ['backend/bin/relay.js', 'read', join(folder, name), '--json'];
  const options = { encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'inherit'] };
  const found = [...differences(name, expected, spawnSync(process.execPath, command, options))];
  for (const difference of found) console.error(`${name}: ${difference}`);
  return found.length === 0;
});

const matched = results.filter(Boolean).length;
console.log(`${matched} of ${results.length} files read as expected`);
process.exitCode = matched > 0 && matched === results.length ? 0 : 1;
