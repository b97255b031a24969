import { newReference } from './examples.ts';

/** A client with one target for each strategy and each kind of login, and a step that writes to it. */
export const DEPOT = { slug: 'depot', process: 'orders' };

const search = (name) => ({
  url: `\${SIMULATOR_URL}/search/${name}?relay_ref={{ reference }}`,
  results_from: 'results',
  settle_seconds: 120,
});
const key = { by: 'idempotency_key', lifetime_hours: 1 };
const oauth2 = { url: '${SIMULATOR_URL}/oauth/token', client_id: 'relay', client_secret: 'store' };
const records = (rest) => `\${SIMULATOR_URL}/records/${rest}`;

export const DEPOT_TARGETS = {
  plain: {},
  keyed: { once: key },
  keyed_search: { once: { ...key, lookup: search('keyed_search') }, reference_field: 'relay_ref' },
  by_address: { url: records('by_address/{{ reference }}'), method: 'PUT', once: { by: 'upsert' } },
  by_value: { url: records('by_value/{{ body.order }}'), method: 'PATCH', once: { by: 'upsert' } },
  by_field: { url: records('by_field?unique=order'), once: { by: 'upsert', field: 'order' } },
  searched: { once: { by: 'lookup', ...search('searched') }, reference_field: 'relay_ref' },
  posted_search: {
    reference_field: 'relay_ref',
    once: {
      by: 'lookup',
      ...search(),
      url: '${SIMULATOR_URL}/search/posted_search',
      body: { relay_ref: '{{ reference }}' },
    },
  },
  header: { auth: { header: { name: 'X-Api-Key', value: 'store' } } },
  basic: { auth: { basic: { user: 'relay', password: 'store' } } },
  oauth2: { auth: { oauth2 } },
  oauth2_body: { auth: { oauth2: { ...oauth2, send_in: 'body' } } },
};

/** `edits` replaces settings of the named targets. JSON is YAML. */
export function depotFiles(edits = {}) {
  const names = Object.keys(DEPOT_TARGETS);
  const each = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
  const targets = each((name) => ({
    kind: 'http',
    url: records(name),
    auth: { bearer: 'store' },
    fields: { order: { as: 'exact' } },
    ...DEPOT_TARGETS[name],
    ...edits[name],
  }));
  const steps = each((name) => ({
    kind: 'write',
    target: name,
    when: { 'input.to': name },
    body: { order: '{{ input.order }}' },
  }));
  const input = { to: { type: 'text' }, order: { type: 'text', optional: true } };
  return {
    'client.yaml': JSON.stringify({ client: 'depot', name: 'Depot', providers: {}, targets }),
    'processes/orders.yaml': JSON.stringify({ process: 'orders', input, steps }),
  };
}

/** A new run whose one write goes to the named target, which treats its first sends as scripted. */
export async function placeOrder(relay, to, ...behaviours) {
  const reference = newReference();
  const item = { key: reference, input: { to, order: reference } };
  const { run: id } = (await relay.api(DEPOT).intake(item)).relay;
  relay.sim.records.script(reference, ...behaviours);
  const isOurs = ({ body }) => body.order === reference;
  return {
    id,
    reference,
    write: (url) => relay.api(DEPOT, url).write(to, id),
    records: () => relay.sim.records.list(to).filter(isOurs),
    sends: () => relay.sim.records.requests.filter(isOurs),
    load: async () => relay.owner.ledger.load(await relay.owner.directory.bySlug('depot'), id),
    row: async () => (await relay.sql('select * from runs where id = $1', [id]))[0],
    events: async () =>
      (await relay.sql('select type from events where run_id = $1', [id])).map(({ type }) => type),
  };
}

/** What PostgreSQL sees when the backend that holds a run's attempt dies. */
export async function dropLockOf(relay, runId) {
  const ended = await relay.sql(
    `select pg_terminate_backend(pid, 5000) from pg_locks, external_writes
     where run_id = $1 and locktype = 'advisory'
       and classid || '/' || objid = unreported -> -1 ->> 'holder'`,
    [runId],
  );
  if (ended.length !== 1) throw new Error('No backend holds an attempt at this run.');
}

/** A write that a live backend has begun, and that has not reached the target. */
export async function begunAndSilent(relay, to) {
  const run = await placeOrder(relay, to, { kind: 'error', status: 429, retryAfter: 30 });
  await run.write();
  await relay.sql(
    `update external_writes set state = 'sending', look_at = due_at, unreported = json_build_array(
       json_build_object('attempt', 1, 'holder', $2::text, 'deadline', due_at)) where run_id = $1`,
    [run.id, await relay.owner.presence.holder()],
  );
  return run;
}
