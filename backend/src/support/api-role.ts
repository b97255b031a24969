import pg from 'pg';
import { z } from 'zod';
import { keyedHash } from './crypto.ts';
import { type Queryable, selectOne } from './database.ts';

// All that the API may do. It cannot insert a decision, close a sign-off, or touch a person, a
// session or a definition, so no fault in a workflow route can sign anything.
const GRANTS = [
  'select on content_keys',
  'select on suppressions',
  'select on clients, policies, processes, process_versions, write_gates, api_keys, decisions',
  'select, insert on runs, contents, search_terms, source_sightings',
  `update (deliveries, revision, state, attention, reason, continuations, touched_at, due_at, closed_at)
     on runs`,
  'select, insert, update on step_results, ai_calls, external_writes, events',
  'select, insert (id, run_id, process_id, mode, step, answer_step, execution, people, requested_at, due_at) on sign_offs',
  'select, insert, update, delete on subscriptions',
];

// The API's statements are all look-ups by key. Left alone, the planner replans each one, or keeps
// a table scan that it chose while the ledger was empty.
const PLANNER = ['plan_cache_mode = force_generic_plan', 'enable_seqscan = off', 'jit = off'];

/** Creates or updates the login that serves the API, and gives its address. */
export async function prepareApiRole(
  transaction: Queryable,
  databaseUrl: string,
  masterKey: Buffer,
): Promise<string> {
  const { name, exists } = await selectOne(
    transaction,
    z.object({ name: z.string(), exists: z.boolean() }),
    {
      text: `select name, exists (select from pg_roles where rolname = name)
             from (select left(current_database(), 59) || '_api' as name) role`,
    },
  );
  const role = pg.escapeIdentifier(name);
  const password = keyedHash(masterKey, 'api role');
  await transaction.query(
    [
      `${exists ? 'alter' : 'create'} role ${role} login password ${pg.escapeLiteral(password)}`,
      ...PLANNER.map((setting) => `alter role ${role} set ${setting}`),
      `grant usage on schema public to ${role}`,
      `revoke all on all tables in schema public from ${role}`,
      ...GRANTS.map((grant) => `grant ${grant} to ${role}`),
    ].join(';'),
  );
  return Object.assign(new URL(databaseUrl), { username: name, password }).href;
}
