import { validate as isUuid } from 'uuid';
import type { Client, Process } from '../clients/index.ts';
import {
  type JsonObject,
  type Queryable,
  keyedHash,
  selectRows,
  valueAt,
} from '../support/index.ts';
import { type FoundRun, foundRun } from './find-runs.ts';
import type { Mode } from './records.ts';
import { identifiersIn } from './subjects.ts';

// Keys and mail are encrypted, so a search matches keyed hashes of whole terms.

const MOST_REFERENCES = 5;
const MOST_FOUND = 50;
const WORD = /[\p{L}\p{N}]+(?:[-_/.][\p{L}\p{N}]+)*/gu;

export function hashBusinessKey(client: Client, process: string, keySpace: string, key: string) {
  return keyedHash(client.keys.identity, 'key', process, keySpace, key);
}

function hashSearchTerm(client: Client, term: string): string {
  return keyedHash(client.keys.identity, 'term', term);
}

export function referencesIn(process: Process, input: JsonObject): string[] {
  return process.input.list
    .map((field) => field.type === 'text' && field.is_reference && input[field.name])
    .filter((value) => typeof value === 'string');
}

/** The key in lower case and each identifier; for a mail, also the references in its subject. */
export function searchTermsOf(
  client: Client,
  process: Process,
  { key, input, mode }: { key: string; input: JsonObject; mode: Mode },
): string[] {
  const terms = new Set([key.toLowerCase()]);
  // The run's own hash already finds this.
  if (mode === 'live') terms.delete(key);
  for (const identifier of identifiersIn(process, input)) terms.add(identifier);
  for (const { name } of process.input.list.filter(({ type }) => type === 'mail')) {
    const subject = valueAt(input, [name, 'subject']);
    if (typeof subject !== 'string') continue;
    const references = subject.match(WORD)?.filter((word) => word.length > 2 && /\d/.test(word));
    for (const term of references?.slice(0, MOST_REFERENCES) ?? []) terms.add(term.toLowerCase());
  }
  return [...terms].map((term) => hashSearchTerm(client, term));
}

/** A client's runs with exactly this search term or id, live and test, oldest first. */
export function runsWithTerm(database: Queryable, client: Client, term: string, limit: number) {
  return selectRows(database, foundRun, {
    text: `select id, process_id from runs
           where process_id = any($1) and content_removed_at is null and id = any(array(
             (select run_id from search_terms where term_hash = $2 limit $4) union all select $3::uuid))
           order by id`,
    values: [
      client.processes.map(({ id }) => id),
      hashSearchTerm(client, term),
      isUuid(term) ? term : null,
      limit,
    ],
  });
}

/** Runs with this key, search term or id, newest first. */
export function searchRuns(
  database: Queryable,
  clients: Client[],
  typed: string,
): Promise<FoundRun[]> {
  const exact = typed.trim().normalize();
  const bare = exact.replace(/^[<[#]|[>\]]$/g, '');
  const spellings = [...new Set([exact, bare, exact.toLowerCase(), bare.toLowerCase()])];
  const processes = clients.flatMap((client) =>
    client.processes.map((each) => ({ client, ...each })),
  );
  return selectRows(database, foundRun, {
    text: `select id, process_id from runs
           where process_id = any($1) and id = any(array(
             select id from runs where process_id = any($1) and mode = 'live' and key_hash = any($2)
             union all (select run_id from unnest($3::text[]) term, lateral (
               select run_id from search_terms where term_hash = term
               order by run_id desc limit ${MOST_FOUND}) latest)
             union all select $4::uuid))
           order by id desc limit ${MOST_FOUND}`,
    values: [
      processes.map(({ id }) => id),
      processes.flatMap(({ client, name }) =>
        spellings.map((key) => hashBusinessKey(client, name, 'live', key)),
      ),
      clients.flatMap((client) => spellings.map((term) => hashSearchTerm(client, term))),
      isUuid(bare) ? bare : null,
    ],
  });
}
