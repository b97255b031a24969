import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/support/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { listen, startReceiver } from '../support/listener.ts';
import { linksIn } from '../support/mail.ts';
import { headlines, prepare } from './support.ts';

const relay = useRelay();
const reviewers = (headline) => [`ann: ${headline}`, `bob: ${headline}`];
const signOffOf = async (run) =>
  (await relay.sql('select * from sign_offs where run_id = $1', [run.id]))[0];

describe.each(EXAMPLES)('$slug', (example) => {
  const queue = async (options) => (await startRun(relay, example, options)).queue();
  const invalid = async (options) => {
    const run = await startRun(relay, example, options);
    relay.sim.model.script(run.reference, { kind: 'stop', reason: 'refusal' });
    expect((await run.ai()).outcome).toBe('invalid');
    return run;
  };

  test('the first request is told at once, and later ones in one digest', async () => {
    const { pass, at } = await prepare(relay, example);
    const { id } = await signOffOf(await queue());
    const first = await pass();
    expect(first.map(({ to }) => to)).toEqual([at('ann'), at('bob')]);
    expect(linksIn(first)).toEqual(Array(2).fill(`${relay.url}/app/review/${id}`));

    const [decided] = [await queue(), await queue(), await queue()];
    await relay.decide(example.slug, decided.id, {}, at('ann'));
    relay.advance(29 * MINUTE);
    expect(await pass()).toEqual([]);
    relay.advance(MINUTE);
    const digest = await pass();
    expect(headlines(digest)).toEqual(reviewers('2 new sign-offs are waiting'));
    expect(linksIn(digest)).toEqual(Array(2).fill(`${relay.url}/app/review`));
    relay.advance(HOUR);
    expect(await pass()).toEqual([]);
  });

  test('a second signature is asked of everyone but the first to sign', async () => {
    const { pass, at } = await prepare(relay, example, { signOff: { people: 2 } });
    const run = await queue();
    await pass();
    relay.advance(HOUR);
    await relay.decide(example.slug, run.id, {}, at('ann'));
    expect(headlines(await pass())).toEqual(['bob: 1 new sign-off is waiting']);
    relay.advance(HOUR);
    await relay.decide(example.slug, run.id, {}, at('bob'));
    expect(await pass()).toEqual([]);
    relay.advance(3 * DAY);
    expect(await pass()).toEqual([]);
  });

  test('expiry reminds, escalates and decides nothing, and again after more time', async () => {
    const { pass } = await prepare(relay, example);
    const canvas = await listen(relay, example);
    const run = await queue();
    const row = await run.row();
    await pass();

    for (let round = 0; round < 2; round++) {
      const signOff = await signOffOf(run);
      relay.advance(35 * HOUR);
      expect(await pass()).toEqual([]);
      relay.advance(HOUR);
      expect(headlines(await pass())).toEqual(reviewers('1 sign-off is due soon'));
      relay.advance(12 * HOUR);
      const overdue = await pass();
      expect(headlines(overdue)).toEqual([
        ...reviewers('1 sign-off is overdue'),
        'olive: 1 sign-off is overdue',
      ]);
      expect(linksIn(overdue).at(-1)).toBe(`${relay.url}/app/attention`);
      relay.advance(DAY);
      expect(await pass()).toEqual([]);
      expect(await signOffOf(run)).toEqual(signOff);
      await relay.sql(`update sign_offs set due_at = due_at + '72 hours' where id = $1`, [
        signOff.id,
      ]);
    }

    await relay.sweep();
    await relay.deliver();
    expect(canvas.eventsOf(run.id)).toEqual([]);
    expect(await run.row()).toEqual(row);
    expect((await run.signOff()).outcome).toBe('pending');
    expect(run.records()).toEqual([]);
  });

  test('a due time that was moved passes in silence', async () => {
    const { pass } = await prepare(relay, example);
    const run = await queue();
    await pass();
    await relay.sql(`update sign_offs set due_at = due_at + '9 days' where run_id = $1`, [run.id]);
    relay.advance(3 * DAY);
    expect(await pass()).toEqual([]);
  });

  test('the policy says who hears of an escalation, and nobody hears twice', async () => {
    const escalate_to = ['Partner@firm.example', `ann@${example.slug}.example`];
    const { pass } = await prepare(relay, example, { notify: { escalate_to } });
    await queue();
    await pass();
    relay.advance(3 * DAY);
    expect(headlines(await pass())).toEqual([
      ...reviewers('1 sign-off is overdue'),
      'partner: 1 sign-off is overdue',
    ]);
  });

  test('operators hear once of a run that needs attention', async () => {
    const { pass } = await prepare(relay, example);
    const run = await invalid();
    const mails = await pass();
    expect(headlines(mails)).toEqual(['olive: 1 run needs attention']);
    expect(linksIn(mails)).toEqual([`${relay.url}/app/runs/${run.id}`]);
    await run.ai();
    relay.advance(HOUR);
    expect(await pass()).toEqual([]);
  });

  test.each([
    [true, ['olive: 1 update has been made', 'vic: 1 update has been made']],
    [false, []],
  ])('a write with announce %s', async (announce, expected) => {
    const { pass, at } = await prepare(relay, example, { write: { announce } });
    const run = await queue();
    await relay.decide(example.slug, run.id, {}, at('ann'));
    expect(await pass()).toEqual([]);
    expect((await run.write()).outcome).toBe('written');
    expect(headlines(await pass())).toEqual(expected);
    await run.write();
    relay.advance(HOUR);
    expect(await pass()).toEqual([]);
  });

  test('test runs notify nobody', async () => {
    const changes = { signOff: { people: 2 }, write: { announce: true } };
    const { pass, at } = await prepare(relay, example, changes);
    await invalid({ mode: 'test' });
    const run = await queue({ mode: 'test' });
    await relay.decide(example.slug, run.id, {}, at('ann'));
    await relay.decide(example.slug, run.id, {}, at('bob'));
    await run.write();
    expect(await relay.sql('select * from notices')).toEqual([]);
    expect(await pass()).toEqual([]);
  });

  test('messages hold no content, and titles stay text', async () => {
    const slack = await startReceiver();
    const title = '<!channel> & <https://a.example|x>\r\nBcc: eve@a.example';
    relay.environment[`RELAY_SECRET_${example.slug.toUpperCase()}__SLACK`] = slack.url;
    const { pass, mails, at } = await prepare(relay, example, {
      notify: { webhook: { secret: 'slack' } },
      signOff: { title },
      write: { announce: true },
    });
    const runs = [await queue({ extra: 'Zebrawood' }), await invalid({ extra: 'Zebrawood' })];
    for (const hours of [0, 40, 10]) {
      relay.advance(hours * HOUR);
      await pass();
    }
    await relay.decide(example.slug, runs[0].id, {}, at('ann'));
    await runs[0].write();
    await pass();

    const posts = slack.requests.map(({ body }) => JSON.parse(body));
    expect(posts).toHaveLength(5);
    const jobs = await relay.sql(`select data from pgboss.job where name = 'notifications'`);
    const everything = JSON.stringify([mails, posts, jobs]);
    for (const content of ['Zebrawood', 'Sample', example.choice.usual, runs[0].reference]) {
      expect(everything).not.toContain(content);
    }
    expect(JSON.stringify(jobs)).not.toContain(slack.url);
    const toAnn = mails.find(({ to }) => to === at('ann'));
    expect(toAnn.text).toContain('- <!channel> & <https://a.example|x> Bcc: eve@a.example (');
    expect(posts.filter(({ text }) => text.includes('&lt;!channel&gt; &amp;'))).toHaveLength(3);
    expect(posts.map(({ text }) => text).join()).not.toMatch(/[<>]/);
  });
});
