import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { generateApplicants } from '../../../sim/index.ts';
import { startN8n } from '../../src/stack/index.ts';
import { packageFile } from '../../src/support/index.ts';
import { useBackend } from '../nodes/support/backend.ts';
import { createDatabase } from '../support/database.ts';

// The shipped canvases in real n8n, which saves every execution. The last test searches what it kept.

const MARKERS = {
  text: 'the walrus shall polish every lantern',
  party: 'Zyxmarker',
  fileName: 'Qwvfilemarker',
};
const relay = useBackend();
const [applicant] = await generateApplicants({ seed: 1, count: 1 });
const workflowIds = {};
let folder, database, n8n;

async function publish(slug, client, file) {
  const credential = { type: 'relayBackendApi', data: relay.credential(slug) };
  await n8n.api.saveCredential({ name: `Relay (${client})`, ...credential });
  const path = packageFile('..', 'workflows', slug, 'canvases', file);
  const canvas = JSON.parse(await readFile(path, 'utf8'));
  const schedule = canvas.nodes.find(({ type }) => type.endsWith('scheduleTrigger'));
  schedule.parameters.rule.interval[0].secondsInterval = 2;
  workflowIds[slug] = await n8n.api.publishCanvas(canvas);
}

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'relay-no-leak-'));
  database = await createDatabase();
  n8n = await startN8n({ folder, databaseUrl: database.url, onProgress: console.error });
  await publish('ridgeway', 'Ridgeway Legal', 'contracts.json');
  await publish('brightline', 'Brightline Recruiting', 'screening.json');
});

afterAll(async () => {
  await n8n?.stop();
  await database?.drop();
  await rm(folder, { recursive: true });
});

/** `topic` is an ordinary word, which survives redaction for the model's scripts to match. */
function putContract(topic, content) {
  const party = `${MARKERS.party} Trading Ltd`;
  const text = `This agreement about ${topic} is made between ${party} (the "Supplier") and Mockford Foods Ltd (the "Customer").

1. The indemnity is unlimited in amount, and ${MARKERS.text}.

2. This agreement is governed by the law of England and Wales.`;
  const name = `${MARKERS.fileName} ${topic}.txt`;
  const fields = { matter: topic, counterparty: party };
  relay.sim.drop.put('contracts', { name, fields, ...(content ?? { text }) });
}

async function outcomes(slug) {
  const saved = await n8n.api.executions({ workflowId: workflowIds[slug], includeData: true });
  return saved.map(({ data }) => data.resultData);
}

/** Waits for an item to arrive at a node, and gives its run. */
async function arrivalAt(slug, node, otherThan) {
  const find = async () =>
    (await outcomes(slug))
      .flatMap(({ runData }) => runData[node]?.[0].data.main[0] ?? [])
      .map(({ json }) => json.relay.run)
      .find((run) => run !== otherThan);
  await expect.poll(find).toBeDefined();
  return find();
}

const written = (collection) => relay.sim.records.list(collection).map(({ body }) => body);

test('a contract is filed once a solicitor signs, and the next is left waiting', async () => {
  putContract('apples');
  const run = await arrivalAt('ridgeway', 'Waiting for a solicitor');
  expect(written('matters')).toEqual([]);
  await relay.decide('ridgeway', run);
  await relay.deliver();
  putContract('pears');
  await arrivalAt('ridgeway', 'Filed');
  await arrivalAt('ridgeway', 'Waiting for a solicitor', run);

  const [matter, ...others] = written('matters');
  expect(matter.parties[0]).toContain(MARKERS.party);
  expect(matter.uncapped_indemnity).toContain(MARKERS.text);
  expect(others).toEqual([]);
});

test('contracts fail at the model, at the reader and at the store', async () => {
  relay.sim.model.always('plums', { kind: 'text', text: `${MARKERS.party}: ${MARKERS.text}` });
  relay.sim.model.always('lemons', { kind: 'error', status: 400, echoPrompt: true });
  relay.sim.drop.always('melons', { kind: 'error', status: 403 });
  for (const topic of ['plums', 'lemons', 'melons']) putContract(topic);
  putContract('cherries', { bytes: Buffer.from(`%PDF-1.7 ${MARKERS.text}`) });

  await arrivalAt('ridgeway', 'Needs attention: unreadable');
  const errors = async () => (await outcomes('ridgeway')).map(({ error }) => error?.message).join();
  await expect.poll(errors).toContain('403');
  await expect.poll(() => relay.sim.model.callsWith('lemons')[0]?.status).toBe(400);
  await arrivalAt('ridgeway', 'Needs attention: no answer');
});

test('an applicant is recorded and told only once a recruiter decides', async () => {
  relay.sim.drop.put('applications', applicant);
  const run = await arrivalAt('brightline', 'Waiting for a recruiter');
  expect([written('applicants'), written('messages')]).toEqual([[], []]);
  await relay.decide('brightline', run, { outcome: 'decline' });
  await relay.deliver();
  await arrivalAt('brightline', 'Candidate told');
  expect(written('applicants')).toMatchObject([{ application: 'APP-101', outcome: 'decline' }]);
  expect(written('messages')).toMatchObject([{ to: applicant.fields.email }]);
});

async function everyRowOfN8n() {
  const client = new pg.Client(database.url);
  await client.connect();
  await client.query(`set bytea_output = 'escape'`);
  const tables = await client.query(`select tablename from pg_tables where schemaname = 'n8n'`);
  let text = '';
  for (const { tablename } of tables.rows) {
    const { rows } = await client.query(`select t::text from n8n."${tablename}" t`);
    text += JSON.stringify(rows);
  }
  await client.end();
  return text;
}

async function everyFileOfN8n() {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  let text = '';
  for (const entry of entries.filter((each) => each.isFile())) {
    text += entry.name + (await readFile(join(entry.parentPath, entry.name), 'utf8'));
  }
  return text;
}

test('no text, name or file name is in n8n’s tables, folder or log, or the backend’s log', async () => {
  const run = await arrivalAt('ridgeway', 'Filed');
  await n8n.stop();
  const places = {
    tables: await everyRowOfN8n(),
    files: await everyFileOfN8n(),
    backendLog: JSON.stringify(relay.logLines),
  };
  // The search must be looking at the real thing.
  expect(places.tables).toContain(run);
  expect(places.files).toContain('Editor is now accessible');
  expect(places.backendLog).toContain('/v1/sources/intake');

  const { email, cover_note: note } = applicant.fields;
  const secrets = [...Object.values(MARKERS), applicant.fields.name, email, note];
  const found = Object.entries(places).flatMap(([place, text]) => {
    const lower = text.toLowerCase();
    const leaked = secrets.filter((secret) => lower.includes(secret.toLowerCase()));
    return leaked.map((secret) => `${secret} in ${place}`);
  });
  expect(found).toEqual([]);
  expect(relay.sim.model.callsWith(new RegExp(MARKERS.party, 'i'))).toEqual([]);
});
