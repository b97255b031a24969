import { expect, onTestFinished, test, vi } from 'vitest';
import { addMember } from '../../src/access/index.ts';
import { queueDigests } from '../../src/notify/index.ts';
import { findDueDigests } from '../../src/notify/notices.ts';
import { DAY, HOUR } from '../../src/support/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { startReceiver } from '../support/listener.ts';
import { startMailServer } from '../support/mail.ts';
import { startRelay } from '../support/relay.ts';
import { configure, headlines, prepare } from './support.ts';

const relay = useRelay();
const [example] = EXAMPLES;
const SLACK = { webhook: { secret: 'slack' } };
const SLACK_VARIABLE = 'RELAY_SECRET_FERNOAK__SLACK';
const queue = async (on = relay) => (await startRun(on, example)).queue();

/** pg-boss keeps the database's time, so a retry is brought forward. Gives the waits it had. */
async function hurryRetries() {
  const rows = await relay.sql(
    `update pgboss.job set start_after = now() where name = 'notifications' and state = 'retry'
     returning extract(epoch from old.start_after - now())::float as seconds`,
  );
  return rows.map(({ seconds }) => seconds);
}

test('a failure is retried with backoff, repeats nobody else and leaves the run alone', async () => {
  const slack = Object.assign(await startReceiver(), { status: 500 });
  relay.environment[SLACK_VARIABLE] = slack.url;
  const { pass, refused, at } = await prepare(relay, example, { notify: SLACK });
  refused.add(at('ann'));
  const run = await queue();
  const row = await run.row();
  expect(headlines(await pass())).toEqual(['bob: 1 new sign-off is waiting']);

  const waits = [];
  for (let retry = 0; retry < 4; retry++) {
    waits.push(await hurryRetries());
    expect(await pass()).toEqual([]);
  }
  expect(waits.map(({ length }) => length)).toEqual([2, 2, 2, 2]);
  expect(Math.min(...waits[3])).toBeGreaterThan(Math.max(...waits[0]));

  refused.clear();
  slack.status = 200;
  expect(await pass()).toEqual([]);
  await hurryRetries();
  expect(headlines(await pass())).toEqual(['ann: 1 new sign-off is waiting']);
  expect(slack.requests).toHaveLength(1);
  expect(await hurryRetries()).toEqual([]);
  expect(await run.row()).toEqual(row);
  const log = relay.logLines.join('');
  expect(log).toMatch(/mail_not_sent.*webhook_not_sent|webhook_not_sent.*mail_not_sent/s);
  expect(log).not.toContain(slack.url);
  expect(log).not.toContain(at('ann'));
});

test('notices wait if their messages could not be queued', async () => {
  const { pass, notifier } = await prepare(relay, example);
  await queue();
  const insert = notifier.boss.insert.bind(notifier.boss);
  vi.spyOn(notifier.boss, 'insert').mockImplementationOnce(async (...given) => {
    await insert(...given);
    throw new Error('lost before the commit');
  });
  await expect(pass()).rejects.toThrow('lost before the commit');
  expect(await pass()).toHaveLength(2);
});

test.each([
  ['mail is off', { mail: false }, {}],
  ['there is no mail server', {}, { smtpUrl: undefined }],
])('the webhook works alone when %s', async (_when, notify, settings) => {
  const slack = await startReceiver();
  relay.environment[SLACK_VARIABLE] = slack.url;
  const { pass } = await prepare(relay, example, { notify: { ...SLACK, ...notify } }, settings);
  await queue();
  expect(await pass()).toEqual([]);
  expect(slack.requests).toHaveLength(1);
  expect(await hurryRetries()).toEqual([]);
});

test('apply names the webhook’s variable, and refuses an address or an unknown role', async () => {
  expect((await configure(relay, example, { notify: SLACK })).secrets).toContain(SLACK_VARIABLE);
  for (const notify of [{ webhook: { secret: 'https://a.example' } }, { escalate_to: ['boss'] }]) {
    await expect(configure(relay, example, { notify })).rejects.toThrow(/client\.yaml:\d+/);
  }
});

test('unreadable mail needs attention from the start', async () => {
  const { pass } = await prepare(relay, example);
  const raw = Buffer.from([0xff, 0xd8, 0xff]).toString('base64');
  await relay.api(example).intake({ input: { mail: { raw } } });
  expect(headlines(await pass())).toEqual(['olive: 1 run needs attention']);
});

test('10,000 sign-offs make one digest among many passes, and an idle pass reads none', async () => {
  const { pass, notifier } = await prepare(relay, example);
  const { id } = await queue();
  await relay.sql(
    `with copies as (
       insert into runs
       select copy.* from runs, generate_series(1, 9999) n, jsonb_populate_record(runs,
         jsonb_build_object('id', gen_random_uuid(), 'key_hash', n)) copy
       where runs.id = $1 returning id
     )
     insert into sign_offs
     select copy.* from sign_offs, copies, jsonb_populate_record(sign_offs,
       jsonb_build_object('id', gen_random_uuid(), 'run_id', copies.id)) copy
     where sign_offs.run_id = $1`,
    [id],
  );
  await Promise.all(Array.from({ length: 4 }, () => queueDigests(notifier)));
  expect(headlines(await pass())).toEqual([
    'ann: 10,000 new sign-offs are waiting',
    'bob: 10,000 new sign-offs are waiting',
  ]);

  relay.advance(HOUR);
  await relay.sql('analyze notices');
  expect(await pass()).toEqual([]);
  let plan;
  const explaining = {
    async query({ text, values }) {
      [plan] = await relay.sql(`explain (analyze, buffers, format json) ${text}`, values);
      return { rows: [] };
    },
  };
  await findDueDigests(explaining, relay.owner.clock());
  const pages = plan['QUERY PLAN'][0].Plan;
  expect(pages['Shared Hit Blocks'] + pages['Shared Read Blocks']).toBeLessThan(100);

  relay.advance(2 * DAY);
  expect(headlines(await pass()).at(-1)).toBe('olive: 10,000 sign-offs are overdue');
});

test('two running backends send each mail once', async () => {
  const server = await startMailServer();
  const env = { ...server.env, RELAY_PUBLIC_URL: 'https://relay.example/' };
  const running = await startRelay({ jobs: true, env });
  onTestFinished(() => running.stop().then(server.stop));
  await running.startBackend();
  const { database, directory } = running.owner;
  const { id: clientId } = await directory.bySlug(example.slug);
  const email = 'ann@fernoak.example';
  await addMember(database, { email, name: 'Ann', clientId, roles: ['reviewer'] });

  await queue(running);
  await expect
    .poll(() => running.sql(`select state from pgboss.job where name = 'notifications'`), {
      timeout: 20_000,
    })
    .toEqual([{ state: 'completed' }]);
  expect(server.mails).toMatchObject([
    { to: email, text: expect.stringContaining('https://relay.example/app/review/') },
  ]);
});
