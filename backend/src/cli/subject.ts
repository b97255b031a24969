import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { z } from 'zod';
import {
  type Erasure,
  RECORD_FORMATS,
  asJsonFile,
  decisionRecordOf,
  eraseRuns,
  exportSubject,
  findSubjectRuns,
  heldAmong,
  recordFile,
  withExplanation,
} from '../rights/index.ts';
import { RelayError, systemCodeOf } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

const person = { client: z.string(), identifier: z.string().trim().min(1) };
const out = z.string().optional();

/** It is about someone, so only its owner may read it. */
async function save(file: string, bytes: Buffer): Promise<Report> {
  await writeFile(file, bytes, { mode: 0o600, flag: 'wx' }).catch((error: unknown) => {
    const message = `The file could not be made (${systemCodeOf(error) ?? 'cause unknown'}).`;
    const suggestion = 'Name a file that does not exist yet, in a folder that you can write to.';
    throw new RelayError('cannot_write_file', message, suggestion);
  });
  return { json: { file }, text: `Written to ${file}.` };
}

export function showRecord(given: Given): Promise<Report> {
  const asked = parseGiven(given, { client: z.string(), run: z.string(), out });
  const ending = asked.out === undefined ? 'json' : extname(asked.out).slice(1).toLowerCase();
  const { out: format } = parseGiven(
    { out: ending },
    { out: z.enum(RECORD_FORMATS, 'The name must end in .pdf or .json') },
  );
  return withRelay(async (relay) => {
    const run = await relay.ledger.load(await relay.directory.bySlug(asked.client), asked.run);
    const record = await decisionRecordOf(relay, run, format, null);
    if (asked.out) return save(asked.out, await recordFile(record, format));
    const json = withExplanation(record);
    return { json, text: json.explanation };
  });
}

export function exportPerson(given: Given): Promise<Report> {
  const asked = parseGiven(given, { ...person, out });
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(asked.client);
    const json = await exportSubject(relay, client, asked.identifier, null);
    if (asked.out) return save(asked.out, asJsonFile(json));
    return { json, text: asJsonFile(json).toString().trimEnd() };
  });
}

export function erasePerson(given: Given): Promise<Report> {
  const asked = parseGiven(given, { ...person, yes: z.boolean().default(false) });
  return withRelay(async (relay) => {
    const client = await relay.directory.bySlug(asked.client);
    const runs = await findSubjectRuns(relay, client, asked.identifier);
    if (runs.length === 0) {
      throw new RelayError(
        'unknown_subject',
        `${client.policy.name} holds nothing under this identifier, so nothing was erased.`,
        'Check its spelling, and try any other address or reference of the person’s.',
      );
    }
    const held = await heldAmong(relay, client, runs);
    if (held.length === runs.length) {
      const message = 'All of this person’s runs are under a legal hold, so nothing was erased.';
      throw new RelayError('on_hold', message, 'See relay hold list.');
    }
    if (!asked.yes) {
      throw new RelayError(
        'not_confirmed',
        `Nothing was erased. Runs that would be: ${runs.length - held.length}. Under a legal hold: ${held.length}.`,
        'Look at them with relay subject export, then add --yes. It cannot be undone.',
      );
    }
    const erasure = await eraseRuns(relay, client, runs, null);
    return { json: erasure, text: linesFor(erasure).join('\n') };
  });
}

function linesFor({ erased, held, elsewhere }: Erasure): string[] {
  return [
    ...erased.map((id) => `Erased run ${id}.`),
    ...held.map((id) => `Kept run ${id}, which is under a legal hold.`),
    'Relay cannot erase from the client’s source, its targets, n8n or backups.',
    ...elsewhere.map(
      ({ target, targetId, state }) => `  ${target}: ${targetId ?? 'no record id'} (${state})`,
    ),
  ];
}
