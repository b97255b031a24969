import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { startSimulator } from '../../../sim/index.ts';
import { addMember, createApiKey, findSession, startSession } from '../../src/access/index.ts';
import { createServer, openRelay } from '../../src/app.ts';
import { applyFolder } from '../../src/cli/apply-folder.ts';
import { signedStep } from '../../src/clients/index.ts';
import { deliverEvents } from '../../src/events/index.ts';
import { startJobs, sweep } from '../../src/jobs/index.ts';
import { modelValueOf, searchRuns } from '../../src/ledger/index.ts';
import { decide } from '../../src/signoff/decide.ts';
import { decisionsOn, reviewStamp } from '../../src/signoff/index.ts';
import { createLog, packageFile, readSettings } from '../../src/support/index.ts';
import { createDatabase } from './database.ts';
import { EXAMPLES } from './examples.ts';

/**
 * A real backend on a database of its own, with the simulator and the three example clients.
 * Background jobs run only with `jobs: true`; otherwise a test calls `sweep` and `deliver` itself.
 */
export async function startRelay({ jobs = false, faults = 'none', env = {}, server = {} } = {}) {
  const sim = await startSimulator({ seed: 1, faults });
  const database = await createDatabase();
  const scratch = await mkdtemp(join(tmpdir(), 'relay-definitions-'));
  const environment = {
    DATABASE_URL: database.url,
    RELAY_MASTER_KEY: 'a master key that only tests use',
    SIMULATOR_URL: sim.url,
    ...env,
  };
  let offset = 0;
  const clock = () => new Date(Date.now() + offset);
  const logLines = [];
  const log = createLog('debug', { write: (line) => logLines.push(line) });
  const running = new Set();

  /** Another backend on the same database. Give a stopped one's port to restart it. */
  async function startBackend(port = 0) {
    const backend = await openRelay(readSettings(environment), { clock, log });
    const http = await createServer(backend, server);
    const url = await http.listen({ host: '127.0.0.1', port });
    const stopJobs = jobs ? await startJobs(backend) : undefined;
    const stop = async () => {
      if (!running.delete(stop)) return;
      await Promise.all([http.close(), stopJobs?.()]);
      await backend.close();
    };
    running.add(stop);
    return { url, port: Number(new URL(url).port), http, stop };
  }

  const owner = await openRelay(readSettings(environment), { clock, log });
  const keys = {};
  const dropped = new Map();
  let saves = 0;

  async function newKey(slug, scopes = ['intake', 'steps', 'events']) {
    const { id: clientId } = await owner.directory.bySlug(slug);
    return createApiKey(owner.database, { clientId, label: 'test', scopes }, clock());
  }

  async function applyPath(folder, options) {
    const applied = await applyFolder(owner, folder, options);
    for (const variable of applied.secrets) environment[variable] ??= sim.token;
    if (!options?.dryRun) keys[applied.client] ??= (await newKey(applied.client)).secret;
    return applied;
  }

  /** Applies a client's folder, given as `{ path: text }`. */
  async function apply(files, options) {
    const folder = await mkdtemp(join(scratch, 'client-'));
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), text);
    }
    return applyPath(folder, options);
  }

  for (const { slug } of EXAMPLES) await applyPath(packageFile('..', 'workflows', slug));
  const first = await startBackend();

  async function request(key, method, path, body, url = first.url) {
    const response = await fetch(url + path, {
      method,
      headers: {
        authorization: `Bearer ${key}`,
        ...(body && { 'content-type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, body: text && JSON.parse(text) };
  }

  /** The API as one client's nodes use it. Give one item for one result, or a list for a list. */
  function api({ slug, process }, url = first.url) {
    async function post(path, shared, given) {
      const body = { process, ...shared, items: [given].flat() };
      const reply = await request(keys[slug], 'POST', path, body, url);
      if (reply.status !== 200) throw new Error(JSON.stringify(reply));
      return Array.isArray(given) ? reply.body.results : reply.body.results[0];
    }
    const itemOf = (run) => (typeof run === 'string' ? { run } : run);
    const step = (kind) => (name, runs, more) =>
      post(
        `/v1/steps/${kind}`,
        { step: name, ...more },
        Array.isArray(runs) ? runs.map(itemOf) : itemOf(runs),
      );
    const fromSource = async (mode = 'live') =>
      (await request(keys[slug], 'POST', '/v1/sources/intake', { process, mode }, url)).body;

    /** Saves a file in the client's store, anew if it is there already, and gives its run's item. */
    async function viaSource({ folder, ...file }, mode) {
      // A test run takes the first files in its store, so it is given a store to itself.
      const others = mode === 'test' ? [...dropped.values()] : [];
      for (const { name } of others) sim.drop.remove(folder, name);
      dropped.set(file.name, file);
      sim.drop.put(folder, { ...file, fields: { ...file.fields, saved: String(++saves) } });
      const { results } = await fromSource(mode);
      while ((await fromSource(mode)).more);
      for (const other of others) sim.drop.put(folder, other);

      const client = await owner.directory.bySlug(slug);
      const found = await searchRuns(owner.database, [client], file.fields.matter);
      // After retention a run's reference is forgotten.
      if (found.length === 0) return results[0];
      const { body } = await request(keys[slug], 'POST', '/v1/runs/lookup', {
        items: found.map(({ id }) => ({ run: id })),
      });
      return body.results.find((result) => result.relay.mode === mode);
    }

    return {
      fromSource,
      intake: (items, mode = 'live') =>
        items.folder ? viaSource(items, mode) : post('/v1/intake', { mode }, items),
      ai: step('ai'),
      signOff: step('signoff'),
      write: step('write'),
      claim: step('claim'),
      confirm: step('confirm'),
    };
  }

  async function reviewerSession(slug, email = `reviewer@${slug}.example`) {
    const { id: clientId } = await owner.directory.bySlug(slug);
    const member = { email, name: 'Test Reviewer', clientId, roles: ['reviewer'] };
    const person = await addMember(owner.database, member);
    return findSession(
      owner.database,
      await startSession(owner.database, person.id, clock()),
      clock(),
    );
  }

  /** Decides a run's open sign-off as a reviewer: `{}` approves, values change, null rejects. */
  async function decideAsReviewer(slug, runId, changes = {}, email) {
    const run = await owner.ledger.load(await owner.directory.bySlug(slug), runId);
    const open = [...run.signOffs.values()].find(({ verdict }) => !verdict);
    const step = signedStep(run.version, { of: open.answerStep });
    const answer = { ...firstOptions(step), ...modelValueOf(run, step) };
    return decide(owner, run, {
      session: await reviewerSession(slug, email),
      step: open.step,
      values: changes && { ...answer, ...changes },
      seen: reviewStamp(run, await decisionsOn(owner.database, run, open)),
      reviewMs: 1000,
      reason: 'Checked against the source.',
    });
  }

  return {
    url: first.url,
    backend: first,
    sim,
    keys,
    owner,
    environment,
    logLines,
    databaseUrl: database.url,
    api,
    apply,
    request,
    newKey,
    startBackend,
    reviewerSession,
    decide: decideAsReviewer,
    sql: async (text, values) => (await owner.database.query(text, values)).rows,
    /** Moves every backend's clock on. */
    advance: (milliseconds) => (offset += milliseconds),
    sweep: () => sweep(owner),
    deliver: () => deliverEvents(owner),
    async stop() {
      await sim.close();
      await Promise.all([...running].map((stop) => stop()));
      await owner.close();
      await database.drop();
      await rm(scratch, { recursive: true });
    },
  };
}

/** An answer to each choice that only the person is asked. */
export function firstOptions({ signed }) {
  return Object.fromEntries(
    signed.list.flatMap(({ name, options }) => (options ? [[name, Object.keys(options)[0]]] : [])),
  );
}
