import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { previewReplay, replay, settleWrite } from '../../src/operations/index.ts';
import { MINUTE } from '../../src/support/index.ts';
import { useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';
import { command } from '../support/command.ts';
import { SCREENING, api, applied, screeningFiles } from './support.ts';

const relay = useRelay();
const { slug: SLUG } = SCREENING;
const FOOTER = /^message_footer: >-\n(?: {2}.*\n)+/m;
const ON_THE_CANVAS = [/ {2}messages:\n[^]*?(?= {4}message:)/, '  messages:\n    kind: canvas\n'];

const suppress = (...words) => command(relay, 'suppress', ...words, '--json');
const sentAbout = (key) =>
  relay.sim.records.list('messages').filter(({ body }) => body.subject.endsWith(key));
const load = async (slug, id) =>
  relay.owner.ledger.load(await relay.owner.directory.bySlug(slug), id);

/** A shortlisted applicant, with only the invitation left to send. */
async function shortlisted(slug, fields) {
  const { run, key } = await applied(relay, slug, fields);
  await relay.decide(slug, run, { outcome: 'shortlist' });
  await api(relay, slug).write('update', run);
  return { run, key, invite: () => api(relay, slug).write('invite', run) };
}

test('a message ends with the footer, and a replay refuses to send it again', async () => {
  const { run, key, invite } = await shortlisted(SLUG);
  expect(await invite()).toMatchObject({ outcome: 'written' });
  const { client } = await load(SLUG, run);
  expect(sentAbout(key)[0].body.text.endsWith(`\n\n${client.policy.message_footer}`)).toBe(true);

  const order = { runs: [{ client, id: run }], toLatest: false };
  const { steps } = await previewReplay(relay.owner, order);
  expect(steps.filter(({ runs }) => runs.refuse).map(({ step }) => step)).toEqual([
    'Invite the candidate',
  ]);
  await replay(relay.owner, order, null);
  expect(await invite()).toMatchObject({ outcome: 'already_written' });
  expect(sentAbout(key)).toHaveLength(1);
});

test('a suppressed message is skipped for good, says why, and lets the run complete', async () => {
  const { run, key, invite } = await shortlisted(SLUG, { email: 'Quiet.One@mail.example' });
  expect((await suppress('add', SLUG, 'quiet.one@MAIL.example')).json.added).toBe(1);
  expect(await invite()).toMatchObject({ outcome: 'skipped', reason: { code: 'suppressed' } });
  const { client, record } = await load(SLUG, run);
  expect(record).toMatchObject({ state: 'completed', attention: null });
  const { html } = await (await signedIn(relay, SLUG, ['viewer'])).get(`/app/runs/${run}`);
  expect(html).toMatch(/skipped, and not sent to Candidate mail.*suppression list/);

  const stored = await relay.sql('select s::text, a::text from suppressions s, audit_entries a');
  expect(JSON.stringify([stored, relay.logLines])).not.toMatch(/quiet\.one/i);

  await suppress('remove', SLUG, 'quiet.one@mail.example');
  await replay(relay.owner, { runs: [{ client, id: run }], toLatest: false }, null);
  expect(await invite()).toMatchObject({ outcome: 'skipped' });
  expect(sentAbout(key)).toEqual([]);
});

test('a message in doubt is not resent to an address suppressed since: a person looks', async () => {
  const { run, key, invite } = await shortlisted(SLUG, { email: 'late@mail.example' });
  relay.sim.records.script(key, ...Array(10).fill({ kind: 'drop' }));
  expect(await invite()).toMatchObject({ outcome: 'held' });
  relay.sim.records.reset();
  await suppress('add', SLUG, 'late@mail.example');
  relay.advance(MINUTE);
  expect(await invite()).toMatchObject({ outcome: 'held', reason: { code: 'write_unknown' } });

  const held = await load(SLUG, run);
  const finding = { step: 'invite', attempt: held.writes.get('invite').attempt, isThere: false };
  await settleWrite(relay.owner, held, finding, null);
  expect(await invite()).toMatchObject({ outcome: 'skipped' });
  expect(sentAbout(key)).toEqual([]);
});

test('Claim hands out no suppressed message, and a list is one client’s own', async () => {
  await relay.apply(screeningFiles('claims', ON_THE_CANVAS));
  const claimant = randomUUID();
  const claim = ({ run }) => api(relay, 'claims').claim('invite', run, { claimant });
  const fields = { email: 'both@mail.example' };
  await suppress('add', SLUG, fields.email);
  const first = await shortlisted('claims', fields);
  expect(await claim(first)).toMatchObject({ outcome: 'go', body: { to: fields.email } });

  await suppress('add', 'claims', fields.email);
  const results = [await claim(first), await claim(await shortlisted('claims', fields))];
  expect(results.map(({ outcome, body }) => [outcome, body])).toEqual([
    ['held', undefined],
    ['skipped', undefined],
  ]);
});

test('a length limit cuts values and not the footer, which is escaped and pinned', async () => {
  const withFooter = (text) =>
    screeningFiles(
      'footers',
      [FOOTER, `message_footer: ${text}\n`],
      ['text: { as: text, max: 5000 }', 'text: { as: html, max: 200 }'],
    );
  await relay.apply(withFooter('Ask Q&A <here>.'));
  const { key, invite } = await shortlisted('footers', { name: 'Longname '.repeat(20) });
  await relay.apply(withFooter('Another footer.'));
  await invite();
  const { text } = sentAbout(key)[0].body;
  expect(text).toMatch(/…[^]*<br><br>Ask Q&amp;A &lt;here&gt;\.$/);
  expect(text.length).toBeLessThanOrEqual(200);
});

test.for([
  [[FOOTER, ''], /screening.yaml:\d+: invite .* no footer/],
  [[FOOTER, 'message_footer: "{{ input.name }}"\n'], /footer is fixed text/],
  [['max: 5000', 'max: 200'], /With its footer, text is longer than 200/],
  [['to: to,', 'to: subject,'], /client.yaml:\d+: subject is not a mail address/],
  [['footer_in: text', 'footer_in: to'], /to is not text/],
  [["      to: '{{ input.email }}'\n", ''], /invite is a message, and its body has no to/],
  [['selected_when: { assess.outcome: s', 'selected_when: { assess.outcome: xs'], /its options/],
])('apply refuses %s', async ([replacement, message]) => {
  await expect(relay.apply(screeningFiles('faulty', replacement))).rejects.toThrow(message);
});

test('relay suppress takes a file, and changes nothing if any address is bad', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'relay-suppress-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'list.csv');
  await writeFile(file, '\uFEFFName;E-mail\r\n"Sample; A";a@mail.example\r\nB;B@mail.example\r\n');
  expect((await suppress('add', SLUG, '--file', file)).json).toEqual({ given: 2, added: 2 });
  await expect(suppress('add', SLUG, 'c@mail.example', 'd')).rejects.toThrow('Address 2');
  await expect(suppress('add', SLUG)).rejects.toThrow('No address');
  const { json } = await suppress('check', SLUG, 'b@mail.example', 'c@mail.example');
  expect(json.addresses.map(({ suppressed }) => suppressed)).toEqual([true, false]);
});
