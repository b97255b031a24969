import { beforeAll, expect, test } from 'vitest';
import { findProcess } from '../../src/clients/index.ts';
import { reviewerRecords, scoredProcessOf, shortlistOf } from '../../src/oversight/index.ts';
import { contestDecision } from '../../src/rights/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';
import { openReview } from '../support/review.ts';
import { command } from '../support/command.ts';
import { SCREENING, api, applied } from './support.ts';

const relay = useRelay();
const { slug } = SCREENING;
const rated = (rating) =>
  Object.fromEntries(
    ['payroll', 'reconciliation', 'vat_returns', 'software'].map((name) => [name, rating]),
  );
const runs = {};
let process;

beforeAll(async () => {
  const people = {
    top: [{ sex: 'Female', ethnicity: 'a' }, 'strong', { outcome: 'decline' }],
    lowered: [
      { sex: 'female', ethnicity: 'b' },
      'strong',
      { outcome: 'shortlist', payroll: 'none' },
    ],
    middle: [{ sex: 'male', ethnicity: 'a' }, 'some', { outcome: 'shortlist' }],
    waiting: [{ sex: 'male', ethnicity: 'a' }, 'some'],
    low: [{ sex: 'Prefer not to say' }, 'none', { outcome: 'decline' }],
    rejected: [{ sex: 'male', ethnicity: 'b' }, 'none', null],
  };
  for (const [name, [fields, rating, decision]] of Object.entries(people)) {
    runs[name] = (await applied(relay, slug, fields, rated(rating))).run;
    if (decision !== undefined) await relay.decide(slug, runs[name], decision);
  }
  const unreadable = { name: 'cv.pdf', content: Buffer.from('%PDF-1.7 cut').toString('base64') };
  runs.unreadable = (await applied(relay, slug, { cv: unreadable })).run;
  await api(relay).intake(SCREENING.item('TEST-1'), 'test');
  const client = await relay.owner.directory.bySlug(slug);
  process = await scoredProcessOf(relay.owner, client, findProcess(client, 'screening'));
});

test('the shortlist ranks by the signed score, and leaves nobody out', async () => {
  const list = await shortlistOf(relay.owner, process, 'live');
  expect(list.map(({ runId, rank, score, place }) => [runId, rank, score, place])).toEqual([
    [runs.top, 1, 100, 'declined'],
    [runs.lowered, 2, 70, 'selected'],
    [runs.middle, 3, 50, 'selected'],
    [runs.waiting, 3, 50, 'to_decide'],
    [runs.low, 5, 0, 'declined'],
    [runs.rejected, undefined, undefined, 'closed'],
    [runs.unreadable, undefined, undefined, 'attention'],
  ]);
});

test('relay fairness report keeps the model’s rates apart from the decisions’', async () => {
  const report = (...more) => command(relay, 'fairness', 'report', slug, 'screening', ...more);
  const counts = (groups) =>
    Object.fromEntries(groups.map((each) => [each.group, `${each.selected}/${each.applicants}`]));
  const { json } = await report('--json');
  expect(json).toMatchObject({ applicants: 7, scored: 6, decided: 4, threshold: 50 });
  const [[model], [final, , both]] = [json.model.breakdowns, json.decisions.breakdowns];
  expect(counts(model.scoring)).toEqual({ female: '2/2', male: '0/3', unknown: '0/1' });
  expect(counts(model.selection)).toEqual({ female: '2/2', male: '2/3', unknown: '0/1' });
  expect(counts(final.selection)).toEqual({ female: '1/2', male: '1/1', unknown: '0/1' });
  expect(final.selection[0]).toMatchObject({ impactRatio: 0.5, belowFourFifths: true });
  expect(counts(both.selection)).toMatchObject({ 'female × a': '0/1', 'female × b': '1/1' });

  expect((await report('--threshold', '90')).text).toMatch(/90 or more[^]*not an independent/);
  expect((await report('--since', '2999-01-01', '--json')).json.applicants).toBe(0);
  const other = command(relay, 'fairness', 'report', EXAMPLES[0].slug, EXAMPLES[0].process);
  await expect(other).rejects.toThrow('no step with criteria');
});

test('a contested applicant is listed once, and ends with the later decision', async () => {
  for (const step of ['update', 'decline']) await api(relay).write(step, runs.top);
  const run = await relay.owner.ledger.load(process.client, runs.top);
  const { personId } = await relay.reviewerSession(slug);
  const signOffId = run.signOffs.get('decide').id;
  await contestDecision(relay.owner, run, { signOffId, personId, representations: 'Look again.' });
  const listed = async () =>
    (await shortlistOf(relay.owner, process, 'live')).filter(({ runId }) => runId === runs.top);
  expect(await listed()).toMatchObject([{ place: 'to_decide' }]);
  expect((await listed())[0].signOffId).not.toBe(signOffId);

  await relay.decide(slug, runs.top, { outcome: 'shortlist' }, 'another@firm.example');
  expect(await listed()).toMatchObject([{ place: 'selected' }]);
});

test.for([
  [slug, 'reviewer', [200, 404, 404, 404]],
  [slug, 'viewer', [404, 200, 200, 404]],
  [slug, 'operator', [404, 200, 200, 200]],
  [EXAMPLES[0].slug, 'reviewer', [404, 404, 404, 404]],
  [EXAMPLES[0].slug, 'operator', [404, 404, 200, 404]],
])('%s’s %s opens only the pages of that role', async ([client, role, statuses]) => {
  const person = await signedIn(relay, client, [role]);
  const paths = [
    `shortlist/${process.id}`,
    `oversight/fairness/${process.id}`,
    'oversight',
    'oversight/suppressions',
  ];
  const replies = await Promise.all(paths.map((path) => person.get(`/app/${path}`)));
  expect(replies.map(({ status }) => status)).toEqual(statuses);
  expect((await person.get('/app/review')).html.includes('/shortlist/')).toBe(statuses[0] === 200);
  expect(replies[0].html).not.toMatch(/female/i);
  const change = { client: slug, address: 'a@mail.example', action: 'added' };
  expect((await person.post('/app/oversight/suppressions', change)).status).toBe(statuses[3]);

  const seen = await relay.sql('select action from audit_entries where person_id = $1', [
    person.id,
  ]);
  expect(seen.some(({ action }) => action === 'fairness.viewed')).toBe(statuses[1] === 200);
  expect(seen.some(({ action }) => action === 'list.viewed')).toBe(statuses[0] === 200);
});

test.for(EXAMPLES)('$slug’s reviewers each have an override rate and times', async (example) => {
  const person = await signedIn(relay, example.slug);
  let processId;
  for (const [seconds, action] of [
    [0, 'approve'],
    [60, 'approve'],
    [300, 'reject'],
  ]) {
    const run = await (await startRun(relay, example)).queue();
    const review = await openReview(relay, person, run.id);
    relay.advance(seconds * 1000);
    await review.send(action, { reason: 'Checked.' });
    processId = (await run.row()).process_id;
  }
  const rows = await reviewerRecords(relay.owner.database, {
    processIds: [processId],
    mode: 'live',
  });
  const own = rows.find(({ name }) => name === person.name);
  expect(own).toMatchObject({ decisions: 3, overrides: 1, hasty: 1 });
  expect(Math.floor(own.medianMs / 60_000)).toBe(1);
});
