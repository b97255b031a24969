import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as cli from '../../src/cli/people.ts';
import { DAY, HOUR } from '../../src/support/index.ts';
import { NEW_PASSWORD, useAccounts } from '../support/accounts.ts';
import { EXAMPLES } from '../support/examples.ts';

const { relay, mail, newPerson, newVisitor, signedInAs, linkMailedTo } = useAccounts();
const [{ slug }, { slug: otherSlug }] = EXAMPLES;
const PEOPLE = `/app/people/${slug}`;

const newOperator = async () => signedInAs(await newPerson(slug, ['operator']));
const invite = (operator, email, name = 'New Fixture') =>
  operator.post(`${PEOPLE}/invite`, { name, email, reviewer: 'on' });

describe('links', () => {
  test('an invitation survives previews and bad passwords, and works once', async () => {
    await invite(await newOperator(), 'once@firm.example');
    const link = await linkMailedTo('once@firm.example');
    for (const method of ['HEAD', 'GET']) {
      expect((await newVisitor().get(link, { method })).status).toBe(200);
    }
    for (const poor of ['too short', 'a'.repeat(20), 'once@firm.example', 'abcde'.repeat(60)]) {
      expect((await newVisitor().choose(link, poor)).status).toBe(400);
    }
    const kept = [await relay.sql('select * from tickets'), relay.logLines];
    expect(JSON.stringify(kept)).not.toContain(link.split('/').at(-1));
    const race = await Promise.all([newVisitor().choose(link), newVisitor().choose(link)]);
    expect(race.map(({ status }) => status).sort()).toEqual([303, 410]);
  });

  test('an invitation lasts a week, and a reset an hour', async () => {
    const { email } = await newPerson(slug);
    await invite(await newOperator(), 'late@firm.example');
    await newVisitor().post('/app/forgotten', { email });
    const links = [await linkMailedTo('late@firm.example'), await linkMailedTo(email)];
    const statuses = () => Promise.all(links.map(async (link) => (await fetch(link)).status));
    expect(await statuses()).toEqual([200, 200]);
    relay.advance(HOUR);
    expect(await statuses()).toEqual([200, 410]);
    relay.advance(7 * DAY);
    expect(await statuses()).toEqual([410, 410]);
  });

  test('a reset ends other sessions and a lock-out, and ignores the request’s host', async () => {
    const person = await newPerson(slug);
    const [old, fresh] = [await signedInAs(person), newVisitor()];
    for (let count = 0; count < 10; count++) await fresh.signIn(person, 'wrong');
    await fresh.post(
      '/app/forgotten',
      { email: person.email },
      { 'x-forwarded-host': 'x.example' },
    );
    const link = await linkMailedTo(person.email);
    expect(new URL(link).origin).toBe(relay.environment.RELAY_PUBLIC_URL);
    await fresh.choose(link);
    expect([await old.isSignedIn(), await fresh.isSignedIn()]).toEqual([false, true]);
    expect((await old.signIn(person, NEW_PASSWORD)).status).toBe(303);
  });

  test('asking for a reset is answered alike, before anyone is looked up', async () => {
    const { email } = await newPerson(slug);
    const lock = await relay.owner.database.connect();
    onTestFinished(() => lock.release(true));
    await lock.query('begin; lock table people');
    const ask = async (address) =>
      (await newVisitor().post('/app/forgotten', { email: address })).status;
    const statuses = [];
    for (const address of [email, 'nobody@firm.example']) {
      for (let count = 0; count < 4; count++) statuses.push(await ask(address));
    }
    await lock.query('rollback');
    expect(statuses).toEqual([303, 303, 303, 429, 303, 303, 303, 429]);
    await linkMailedTo(email);
    expect(mail.mails.map(({ to }) => to)).not.toContain('nobody@firm.example');
  });
});

describe('an operator', () => {
  test('is shown no link, even when the mail fails or there is no mail server', async () => {
    const person = await newPerson(slug, ['operator']);
    const { RELAY_SMTP_URL } = relay.environment;
    delete relay.environment.RELAY_SMTP_URL;
    const withoutMail = newVisitor({ url: (await relay.startBackend()).url });
    Object.assign(relay.environment, { RELAY_SMTP_URL });
    await withoutMail.signIn(person);
    mail.refused.add('full@firm.example');
    for (const operator of [await signedInAs(person), withoutMail]) {
      const { html } = await invite(operator, 'full@firm.example');
      expect(html).toContain('Added, but not told');
      expect(html).not.toContain('/app/password');
    }
    expect(relay.logLines.join()).not.toContain('full@firm.example');
  });

  test('cannot rename or reset someone by inviting them', async () => {
    const person = await newPerson(otherSlug);
    await invite(await newOperator(), person.email, 'Another Name');
    expect(await linkMailedTo(person.email)).toMatch(/\/app\/sign-in$/);
    const state =
      'select name, (select count(*) from tickets where person_id = id) from people where id = $1';
    expect(await relay.sql(state, [person.id])).toEqual([{ name: person.name, count: '0' }]);
  });

  test('reaches only their own client’s people, and nobody else reaches any', async () => {
    const [ours, theirs] = [await newPerson(slug), await newPerson(otherSlug)];
    const operator = await newOperator();
    const reviewer = await signedInAs(await newPerson(slug, ['reviewer', 'viewer']));
    for (const [visitor, path, { id }] of [
      [operator, `/app/people/${otherSlug}`, theirs],
      [reviewer, PEOPLE, ours],
    ]) {
      for (const page of ['', '/invite', `/${id}`]) {
        expect((await visitor.get(path + page)).status).toBe(404);
      }
      for (const form of ['/invite', `/${id}`, `/${id}/remove`]) {
        expect((await visitor.post(path + form, { operator: 'on' })).status).toBe(404);
      }
    }
    expect((await operator.post(`${PEOPLE}/${theirs.id}`, { viewer: 'on' })).status).toBe(404);
  });

  test('cannot lock themselves out', async () => {
    const person = await newPerson(slug, ['operator']);
    const operator = await signedInAs(person);
    for (const form of ['', '/remove']) {
      expect((await operator.post(`${PEOPLE}/${person.id}${form}`, { viewer: 'on' })).status).toBe(
        400,
      );
    }
    expect((await operator.get(PEOPLE)).status).toBe(200);
  });

  test('changes roles and removes at once, and each client’s log shows its own part', async () => {
    const operator = await newOperator();
    const person = await newPerson(otherSlug);
    await invite(operator, person.email);
    const visitor = await signedInAs(person);
    await operator.post(`${PEOPLE}/${person.id}`, { operator: 'on' });
    expect((await visitor.get(PEOPLE)).status).toBe(200);
    await operator.post(`${PEOPLE}/${person.id}/remove`);
    expect([(await visitor.get(PEOPLE)).status, await visitor.isSignedIn()]).toEqual([404, true]);
    const logs = await relay.sql(
      `select slug, array_agg(action order by position) as actions
       from audit_entries join clients on id = client_id
       where $1 in (person_id::text, details->>'person') group by slug`,
      [person.id],
    );
    expect(Object.fromEntries(logs.map(Object.values))).toEqual({
      [slug]: ['person.invited', 'session.started', 'person.roles_changed', 'person.removed'],
      [otherSlug]: ['session.started'],
    });
    expect(JSON.stringify(await relay.sql('select * from audit_entries'))).not.toMatch(/@|Fixture/);
  });
});

test('the command line invites, lists, signs out, resets and removes', async () => {
  for (const [name, value] of Object.entries(relay.environment)) vi.stubEnv(name, value);
  // The commands read the system's clock, which earlier tests have left behind.
  vi.setSystemTime(relay.owner.clock());
  relay.advance(Date.now() - relay.owner.clock().getTime());
  onTestFinished(() => void vi.unstubAllEnvs().useRealTimers());
  const given = { client: slug, email: 'cli@firm.example', name: 'Cli Fixture', roles: 'viewer' };
  const visitor = newVisitor();

  await visitor.choose((await cli.invitePerson(given)).json.link);
  expect(await visitor.isSignedIn()).toBe(true);
  expect((await cli.invitePerson({ ...given, roles: 'reviewer' })).json.link).toBeNull();
  expect((await cli.listPeople(given)).text).toContain(
    'active   cli@firm.example  reviewer,viewer',
  );

  await cli.signOutPerson(given);
  expect(await visitor.isSignedIn()).toBe(false);

  await relay.sql(`update people set totp_secret = 'x', totp_step = 1 where email = $1`, [
    given.email,
  ]);
  expect((await visitor.choose((await cli.resetPerson(given)).json.link)).to).toContain('/code');
  const { link } = (await cli.resetPerson({ ...given, authenticator: true })).json;
  expect((await visitor.signIn(given, NEW_PASSWORD)).status).toBe(401);
  expect((await visitor.choose(link)).to).toBe('/app/');

  await cli.removePerson(given);
  expect(await visitor.isSignedIn()).toBe(false);
  expect((await visitor.signIn(given, NEW_PASSWORD)).status).toBe(401);
  await expect(cli.resetPerson(given)).rejects.toThrow('Nobody with that address');
});
