import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../../src/support/index.ts';
import { DEPOT_TARGETS, depotFiles } from '../support/depot.ts';
import { newReference } from '../support/examples.ts';
import { useRelay } from '../support/flow.ts';

const relay = useRelay();
const { once: lookup } = DEPOT_TARGETS.searched;
const { oauth2 } = DEPOT_TARGETS.oauth2.auth;

test.for([
  [{ url: 'https://{{ body.order }}/a' }, 'straight after a slash'],
  [{ url: 'https://crm.example{{ body.order }}' }, 'straight after a slash'],
  [{ url: 'https:///{{ body.order }}' }, 'straight after a slash'],
  [{ url: 'https://crm.example/a/%2{{ body.order }}' }, 'straight after a slash'],
  [{ url: 'https://crm.example/{{ input.order }}' }, 'a value that Relay does not have'],
  [{ once: { by: 'upsert' } }, 'something unique'],
  [{ once: lookup }, 'reference_field'],
  [{ once: { ...lookup, url: 'https://crm.example/all' }, reference_field: 'r' }, 'must search'],
  [
    { once: { ...lookup, url: 'http://crm.example/{{ reference }}' }, reference_field: 'r' },
    'https',
  ],
  [{ auth: { oauth2: { ...oauth2, url: 'http://login.example' } } }, 'Use https'],
  [{ auth: { bearer: 'a', basic: { user: 'b', password: 'c' } } }, 'Give one of'],
])('apply refuses %j', async ([edit, words]) => {
  const refusal = await relay.apply(depotFiles({ plain: edit })).catch((error) => error);
  expect(JSON.stringify(refusal.problem)).toContain(words);
});

/** Stands where a service would, and gives every write one reply. */
async function standIn(status, answer) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    seen.push({ line: `${method} ${url}`, headers, body: await text(request) });
    const isToken = url.endsWith('/token');
    response.writeHead(isToken ? 200 : status);
    response.end(JSON.stringify(isToken ? { access_token: 'issued' } : answer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, url: `http://127.0.0.1:${server.address().port}` };
}

/** Applies the two YAML blocks under a heading of the manual, and makes their write. */
async function writeTo(service, status, answer) {
  const manual = await readFile(packageFile('..', 'docs', 'targets.md'), 'utf8');
  const [, policy, , step] = manual.split(`### ${service}\n`)[1].split(/```(?:yaml)?/);
  const { seen, url } = await standIn(status, answer);
  const client = { slug: service.toLowerCase(), process: 'leads' };
  const input = { email: 'sam@customer.example', name: 'Sam Sample' };
  const filesFor = (targets) => ({
    'client.yaml': `client: ${client.slug}\nname: Sample\nproviders: {}\n${targets}`,
    'processes/leads.yaml': `process: leads\ninput: { email: { type: text }, name: { type: text } }\n${step}`,
  });
  await relay.apply(filesFor(policy), { dryRun: true });
  await relay.apply(filesFor(policy.replaceAll(/https:\/\/[^/]+/g, url)));
  const api = relay.api(client);
  const { run } = (await api.intake({ key: newReference(), input })).relay;
  return { outcome: await api.write(Object.keys(parse(step).steps)[0], run), seen };
}

test('the manual’s HubSpot definition', async () => {
  const { outcome, seen } = await writeTo('HubSpot', 200, { results: [{ id: '512' }] });
  expect(outcome).toMatchObject({ outcome: 'written', targetId: '512' });
  expect(seen[0].line).toBe('POST /crm/v3/objects/contacts/batch/upsert');
  expect(JSON.parse(seen[0].body).inputs).toEqual([
    { idProperty: 'email', id: 'sam@customer.example', properties: { lastname: 'Sam Sample' } },
  ]);
});

test('the manual’s Salesforce definition', async () => {
  const { outcome, seen } = await writeTo('Salesforce', 201, { id: '00Q1', success: true });
  expect(outcome).toMatchObject({ outcome: 'written', targetId: '00Q1' });
  expect(seen[0].body).toMatch(/^grant_type=client_credentials&client_id=.+&client_secret=./);
  expect(seen[1].line).toMatch(/^PATCH \/services\/.+\/Contact\/Relay_Reference__c\/[0-9a-f]{32}$/);
  expect(seen[1].headers.authorization).toBe('Bearer issued');
});

test('the manual’s Resend definition', async () => {
  const { outcome, seen } = await writeTo('Resend', 200, { id: 'mail-1' });
  expect(outcome).toMatchObject({ outcome: 'written', targetId: 'mail-1' });
  expect(seen).toMatchObject([
    {
      line: 'POST /emails',
      headers: { 'idempotency-key': expect.any(String), 'user-agent': 'Relay' },
    },
  ]);
});

test.for([
  ['HubSpot', 207, 'write_unknown'],
  ['Salesforce', 300, 'target_ambiguous'],
])('%s’s %i is not taken for success', async ([service, status, code]) => {
  const { outcome } = await writeTo(service, status, {});
  expect(outcome).toMatchObject({ outcome: 'held', reason: { code } });
});
