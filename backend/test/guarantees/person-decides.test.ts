import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/support/index.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { listen } from '../support/listener.ts';
import { startNotifications } from '../support/notifications.ts';
import { signedIn } from '../support/pages.ts';
import { openReview } from '../support/review.ts';

const relay = useRelay();
const queued = async (example) => (await startRun(relay, example)).queue();
const decisionsOf = (run) =>
  relay.sql(
    'select decisions.* from decisions join sign_offs on sign_offs.id = sign_off_id where run_id = $1',
    [run.id],
  );

async function expectUndecided(run) {
  expect(await run.signOff()).toMatchObject({ outcome: 'pending' });
  expect(await run.write()).toMatchObject({ outcome: 'held' });
  expect(await decisionsOf(run)).toEqual([]);
  expect(run.records()).toEqual([]);
}

describe.for(EXAMPLES)('$slug', (example) => {
  const stranger = EXAMPLES.find((other) => other !== example);

  test('no API route decides, with any kind of key and whatever it is sent', async () => {
    const run = await queued(example);
    const scopes = [['intake'], ['steps'], ['events'], ['intake', 'steps', 'events']];
    const own = await Promise.all(
      scopes.map(async (each) => (await relay.newKey(example.slug, each)).secret),
    );
    const { paths } = await (await fetch(`${relay.url}/openapi.json`)).json();
    const claims = {
      decision: 'approved',
      verdict: 'approved',
      outcome: 'cleared',
      approved: true,
    };
    const item = { ...run.item, ...claims, run: run.id, token: 'x', fields: claims, relay: claims };
    for (const key of [...own, relay.keys[stranger.slug], 'rly_guess']) {
      for (const [path, methods] of Object.entries(paths)) {
        for (const method of Object.keys(methods).filter((name) => name !== 'get')) {
          for (const step of [example.ai, example.signOff, example.write]) {
            const body = {
              ...claims,
              process: example.process,
              mode: 'live',
              step,
              claimant: 'x'.repeat(16),
              items: [item],
            };
            expect(
              (await relay.request(key, method.toUpperCase(), path, body)).status,
            ).toBeLessThan(500);
          }
        }
      }
    }
    await expectUndecided(run);
  });

  test('the API’s database role cannot decide, nor make itself a login', async () => {
    const run = await queued(example);
    const [{ id }] = await relay.sql('select id from sign_offs where run_id = $1', [run.id]);
    const api = new pg.Client(relay.owner.apiUrl);
    await api.connect();
    onTestFinished(() => api.end());
    const attempts = [
      `insert into decisions (id, sign_off_id) values (gen_random_uuid(), '${id}')`,
      `update sign_offs set decision_id = gen_random_uuid() where id = '${id}'`,
      `update sign_offs set people = 0 where id = '${id}'`,
      `insert into sign_offs (id, decision_id) values (gen_random_uuid(), gen_random_uuid())`,
      `delete from sign_offs where id = '${id}'`,
      `update runs set version_id = version_id where id = '${run.id}'`,
      'delete from write_gates',
      'select * from sessions',
      'insert into sessions default values',
      'insert into memberships default values',
      'update people set password_hash = null',
      'insert into audit_entries default values',
      'alter table external_writes disable trigger validated',
      'set session_replication_role = replica',
      `set role ${new URL(relay.databaseUrl).username}`,
    ];
    for (const sql of attempts)
      await expect(api.query(sql), sql).rejects.toMatchObject({ code: '42501' });
    const promote = api.query("update step_results set state = 'usable' where run_id = $1", [
      run.id,
    ]);
    await expect(promote).rejects.toThrow('cannot be changed');
    await expectUndecided(run);
  });

  test('the API really is connected as that role', async () => {
    await queued(example);
    const role = new URL(relay.owner.apiUrl).username;
    const users = await relay.sql(
      "select usename from pg_stat_activity where datname = current_database() and query like '%with changed as%'",
    );
    expect(users.map(({ usename }) => usename)).toContain(role);
  });

  test('even the owner’s SQL needs a reviewer’s login, and cannot alter a decision', async () => {
    const run = await queued(example);
    const outsider = await relay.reviewerSession(stranger.slug);
    const insider = await relay.reviewerSession(example.slug);
    for (const [personId, sessionHash] of [
      [outsider.personId, outsider.idHash],
      [insider.personId, 'no session'],
    ]) {
      const insert = relay.sql(
        `insert into decisions (id, sign_off_id, position, person_id, session_hash, verdict, value_hash, review_ms, decided_at)
         select gen_random_uuid(), id, 1, $2, $3, 'approved', '', 0, now() from sign_offs where run_id = $1`,
        [run.id, personId, sessionHash],
      );
      await expect(insert).rejects.toThrow('needs the login');
    }
    await relay.decide(example.slug, run.id, null);
    for (const sql of [
      "update decisions set verdict = 'approved'",
      'delete from decisions',
      'update sign_offs set decision_id = null',
    ]) {
      await expect(relay.sql(sql)).rejects.toThrow('cannot be changed');
    }
  });

  test('scenario 6: opening a link decides nothing, whoever or whatever opens it', async () => {
    const reviewer = await signedIn(relay, example.slug);
    const notifications = await startNotifications(relay);
    relay.advance(HOUR);
    const run = await queued(example);
    await notifications.pass();
    const sent = notifications.links().map((link) => link.replace(relay.url, ''));
    expect(sent).not.toEqual([]);
    const { path, form } = await openReview(relay, reviewer, run.id);
    const loaded = `${path}?${new URLSearchParams({ ...form, action: 'approve' })}`;
    const agents = [
      'Mozilla/5.0 (Windows NT 10.0) SkypeUriPreview Preview/0.5',
      'Slackbot-LinkExpanding 1.0',
      'Mozilla/5.0 Chrome/140.0',
    ];
    for (const link of new Set([...sent, `/app/runs/${run.id}`, path, `${path}/next`, loaded])) {
      for (const method of ['GET', 'HEAD']) {
        for (const agent of agents) {
          const init = { method, headers: { 'user-agent': agent }, redirect: 'manual' };
          expect((await fetch(relay.url + link, init)).headers.get('location')).toMatch(
            /^\/app\/sign-in/,
          );
          await reviewer.get(link, init);
        }
      }
    }
    await expectUndecided(run);
  });

  test('scenario 7: only the client’s own reviewer decides, and is named', async () => {
    const run = await queued(example);
    const reviewer = await signedIn(relay, example.slug);
    const review = await openReview(relay, reviewer, run.id);
    const form = { ...review.form, action: 'approve' };
    const { _csrf, ...withoutToken } = form;

    for (const [slug, roles] of [
      [stranger.slug, ['reviewer', 'operator']],
      [example.slug, ['operator', 'viewer']],
    ]) {
      const other = await signedIn(relay, slug, roles);
      expect((await other.get(review.path)).status).toBe(404);
      expect((await other.post(review.path, withoutToken)).status).toBe(404);
    }
    const key = relay.keys[example.slug];
    const headers = { authorization: `Bearer ${key}`, cookie: `relay_session=${key}` };
    const withKey = (init) =>
      fetch(relay.url + review.path, { headers, redirect: 'manual', ...init });
    expect((await withKey()).headers.get('location')).toMatch(/^\/app\/sign-in/);
    expect((await withKey({ method: 'POST', body: new URLSearchParams(form) })).status).toBe(403);
    expect((await reviewer.post(review.path, { ...form, _csrf: '' })).status).toBe(403);
    await expectUndecided(run);

    expect((await review.send('approve')).status).toBe(303);
    expect(await decisionsOf(run)).toMatchObject([{ person_id: reviewer.id, verdict: 'approved' }]);
  });

  test('scenario 9: a decision made while n8n is down survives a restart and makes one write', async () => {
    const listener = await listen(relay, example);
    listener.status = 503;
    const run = await queued(example);
    await relay.backend.stop();
    relay.backend = await relay.startBackend(relay.backend.port);
    await (await openReview(relay, await signedIn(relay, example.slug), run.id)).send('approve');
    await relay.deliver();
    expect(listener.eventsOf(run.id)).toEqual([]);

    listener.status = 200;
    relay.advance(MINUTE);
    await relay.deliver();
    expect(listener.eventsOf(run.id)).toMatchObject([{ type: 'run.decided' }]);
    await Promise.all([run.write(), run.write()]);
    expect(run.records()).toHaveLength(1);
  });

  test('scenario 10: asking again makes no second request, and later gives the decision', async () => {
    const run = await queued(example);
    await Promise.all([run.signOff(), run.signOff()]);
    await relay.decide(example.slug, run.id);
    expect(await run.signOff()).toMatchObject({ outcome: 'cleared', decision: 'approved' });
    expect(await relay.sql('select from sign_offs where run_id = $1', [run.id])).toHaveLength(1);
  });

  test('expiry decides nothing and tells the canvas nothing', async () => {
    const run = await queued(example);
    relay.advance(30 * DAY);
    await relay.sweep();
    await expectUndecided(run);
    expect(await relay.sql('select from events where run_id = $1', [run.id])).toEqual([]);
    expect(await relay.decide(example.slug, run.id)).toMatchObject({ outcome: 'recorded' });
  });

  test('of two reviewers at once one wins, and the other is told who and when', async () => {
    const run = await queued(example);
    const people = await Promise.all([1, 2].map(() => signedIn(relay, example.slug)));
    const reviews = await Promise.all(people.map((person) => openReview(relay, person, run.id)));
    const replies = await Promise.all([
      reviews[0].send('approve'),
      reviews[1].send('reject', { reason: 'No.' }),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([303, 409]);

    const [decision, ...others] = await decisionsOf(run);
    expect(others).toEqual([]);
    const { html } = replies.find(({ status }) => status === 409);
    expect(html).toContain('Your decision was not recorded');
    expect(html).toContain(people.find(({ id }) => id === decision.person_id).name);
    expect(html).toContain(decision.decided_at.toISOString());
  });

  test('a change is checked as the model’s answer was, needs a reason, and is what gets written', async () => {
    const { field, usual, another, written } = example.choice;
    const run = await queued(example);
    const review = await openReview(relay, await signedIn(relay, example.slug), run.id);
    expect(
      (await review.send('approve', { [`value-${field}`]: 'unlisted', reason: 'Why' })).status,
    ).toBe(422);
    if (!example.privileged) {
      expect((await review.send('approve', { [`value-${field}`]: another })).status).toBe(422);
      expect((await review.send('reject')).status).toBe(422);
    }
    await expectUndecided(run);

    relay.advance(2 * MINUTE);
    await review.send('approve', { [`value-${field}`]: another, reason: 'Misread.' });
    await run.write();
    expect(run.records().map(({ body }) => body[written])).toEqual([another]);
    const [decision] = await decisionsOf(run);
    const [answer] = await relay.sql('select closed_values from step_results where run_id = $1', [
      run.id,
    ]);
    expect([answer.closed_values[field], decision.closed_values[field]]).toEqual([usual, another]);
    expect(Math.floor(decision.review_ms / MINUTE)).toBe(2);
  });
});
