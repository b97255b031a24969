import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readDocument } from '../../src/documents/index.ts';
import { command as runCommand } from '../support/command.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';
import { REPRESENTATIONS, SCREENING, application, decidedRun } from '../support/rights.ts';

const relay = useRelay();
const command = async (words) => (await runCommand(relay, ...words.split(' '), '--json')).json;
const { slug } = SCREENING;

async function contestedRun() {
  const run = await decidedRun(relay, { outcome: 'decline', payroll: 'none' });
  await run.contest();
  await run.decide({ outcome: 'shortlist' }, 'second');
  await run.play();
  return run;
}

test('the record has the inputs, the criteria, the model and every generation', async () => {
  const run = await contestedRun();
  const record = await command(`subject record ${slug} ${run.id}`);
  const [call] = await relay.sql('select * from ai_calls where run_id = $1', [run.id]);
  const read = record.inputs.filter(({ readByModel }) => readByModel).map(({ name }) => name);
  expect([read, record.droppedFields]).toEqual([['cover_note', 'cv'], ['shoe_size']]);
  const [assessment] = record.assessments;
  expect(assessment).toMatchObject({ model: call.model, promptVersion: call.prompt_version });
  expect(assessment.answer.criteria[0]).toMatchObject({
    weight: 3,
    rating: 'strong',
    evidence: expect.stringContaining('payroll for 40 staff'),
  });
  expect(assessment.generations).toMatchObject([
    {
      contest: null,
      decisions: [
        {
          signedBy: 'Test Reviewer',
          reason: 'Checked against the source.',
          changes: [{ name: 'payroll', from: 'strong', to: 'none' }],
          signed: { score: 70, values: [{ value: 'decline' }] },
        },
      ],
    },
    {
      contest: { representations: REPRESENTATIONS },
      decisions: [{ changes: [], signed: { score: 100, values: [{ value: 'shortlist' }] } }],
    },
  ]);
  expect(record.writes.map(({ generation }) => generation)).toEqual([1, 1, 2, 2]);
  expect(JSON.stringify(record)).not.toContain('Fixture group');
  const audited = `select from audit_entries where run_id = $1 and action = 'record.exported'`;
  expect(await relay.sql(audited, [run.id])).toHaveLength(1);
});

test('the explanation gives the decision in force, and no reviewer’s name or note', async () => {
  const run = await decidedRun(relay, { outcome: 'decline', payroll: 'none' });
  const explain = () => command(`subject record ${slug} ${run.id}`);
  const { explanation, assessments } = await explain();
  expect(explanation).toMatch(/not made automatically[^]*Do not take further[^]*70 out of 100/);
  expect(explanation).toContain('Found: No evidence.\nThe person changed this rating.');
  expect(explanation).toContain(`quoting ${run.item.key}`);
  expect(explanation).not.toMatch(/Test Reviewer|Checked against/);
  expect(assessments[0].answer.score).toBe(100);
  await run.contest();
  expect((await explain()).explanation).toMatch(/looking at it again[^]*Do not take further/);
});

test('the PDF prints names outside Latin-1, and no file is overwritten', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'relay-record-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'record.pdf');
  const save = `subject record ${slug} ${(await contestedRun()).id} --out ${file}`;
  await command(save);
  const { text } = await readDocument(await readFile(file));
  expect(text).toMatch(/Invite to interview[^]*Łódź[^]*generation 2[^]*shoe_size[^]*Łukasz Próbka/);
  expect((await stat(file)).mode & 0o077).toBe(0);
  await expect(command(save)).rejects.toThrow('EEXIST');
  await expect(command(`${save}.doc`)).rejects.toThrow('.pdf or .json');
});

test('there is no record before a decision', async () => {
  const { id } = await (await startRun(relay, SCREENING)).queue();
  await expect(command(`subject record ${slug} ${id}`)).rejects.toThrow('Nobody has decided');
});

test('subject export and erase, which needs --yes and respects a hold', async () => {
  const { id, item } = await decidedRun(relay);
  const person = `${slug} ${item.input.email}`;
  await expect(command(`subject erase ${person}`)).rejects.toThrow('Runs that would be: 1.');
  const hold = await command(`hold add ${slug} --reason dispute`);
  await expect(command(`subject erase ${person} --yes`)).rejects.toThrow('legal hold');
  await command(`hold release ${slug} ${hold.id}`);
  expect(await command(`subject export ${person}`)).toMatchObject({ runs: [{ run: id }] });

  expect(await command(`subject erase ${person} --yes`)).toMatchObject({ erased: [id] });
  await expect(command(`subject erase ${person} --yes`)).rejects.toThrow('holds nothing');
  await expect(command(`subject record ${slug} ${id}`)).rejects.toThrow('was erased');
});

test('the pages are closed to viewers and other clients, and data requests to reviewers', async () => {
  const run = await decidedRun(relay);
  const here = `/app/runs/${run.id}`;
  const contest = `${here}/contest/${(await run.load()).signOffs.get('decide').id}`;
  const viewer = await signedIn(relay, slug, ['viewer']);
  const stranger = await signedIn(relay, 'fernoak', ['operator', 'reviewer']);
  for (const person of [viewer, stranger]) {
    for (const path of [`${here}/record`, `${here}/record.pdf`, `${here}/record.json`, contest])
      expect((await person.get(path)).status).toBe(404);
    expect((await person.post(contest, { representations: 'No.' })).status).toBe(404);
  }
  for (const person of [viewer, stranger, await signedIn(relay, slug)]) {
    for (const path of ['', '/export', '/confirm', '/erase']) {
      const form = { client: slug, identifier: run.item.key };
      expect((await person.post(`/app/subjects${path}`, form)).status).toBe(404);
    }
  }
});

test('the pages erase only the runs that were confirmed', async () => {
  const { email } = (await decidedRun(relay)).item.input;
  const operator = await signedIn(relay, slug, ['operator']);
  const form = { client: slug, identifier: email };
  expect((await operator.post('/app/subjects/erase', form)).status).toBe(400);
  const { hidden } = await operator.post('/app/subjects/confirm', form);
  await relay.api(SCREENING).intake(application({ email }));
  expect((await operator.post('/app/subjects/erase', hidden)).status).toBe(400);
  expect((await command(`subject export ${slug} ${email}`)).runs).toHaveLength(2);
});
