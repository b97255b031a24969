import { Secret } from 'otpauth';
import { beforeAll, expect, test } from 'vitest';
import { MINUTE } from '../../src/support/index.ts';
import { PASSWORD, hiddenIn, useAccounts } from '../support/accounts.ts';
import { EXAMPLES } from '../support/examples.ts';
import { WORKSHOP, workshopFiles } from '../support/workshop.ts';

const { relay, newPerson, newVisitor, signedInAs, linkMailedTo, nextCode } = useAccounts();
const [{ slug }] = EXAMPLES;
const [CODE, SET_UP] = ['/app/sign-in/code', '/app/account/authenticator'];
beforeAll(() => relay.apply(workshopFiles({ policy: 'require_totp: true' })));

async function formAt(visitor, path) {
  const { html } = await visitor.get(path);
  const [, key] = html.match(/secret=(\w+)/);
  return { key, enrolment: hiddenIn(html, 'enrolment'), code: nextCode(key), current: PASSWORD };
}

async function halfSignedIn(person) {
  const visitor = newVisitor();
  expect((await visitor.signIn(person)).to).toBe(CODE);
  return visitor;
}

async function enrolled() {
  const person = await newPerson(WORKSHOP.slug);
  const visitor = await halfSignedIn(person);
  const form = await formAt(visitor, CODE);
  expect((await visitor.post(CODE, form)).to).toBe('/app/');
  return { person, visitor, ...form };
}

test('where it is required, a password alone makes no session', async () => {
  const person = await newPerson(WORKSHOP.slug);
  const visitor = await halfSignedIn(person);
  const token = visitor.cookies.get('relay_half_login');
  visitor.cookies.set('relay_session', token);
  expect(await visitor.isSignedIn()).toBe(false);
  expect((await visitor.get(`/app/password/${token}`)).status).toBe(410);
  expect(await relay.sql('select from sessions where person_id = $1', [person.id])).toEqual([]);
  relay.advance(15 * MINUTE);
  expect((await visitor.get(CODE)).to).toContain('expired');
});

test('a session from before the requirement opens that client only after setting one up', async () => {
  const person = await newPerson(slug, ['operator']);
  const visitor = await signedInAs(person);
  await newPerson(WORKSHOP.slug, ['operator'], person.email);
  const statusAt = async (client) => (await visitor.get(`/app/people/${client}`)).status;
  expect([await statusAt(slug), await statusAt(WORKSHOP.slug)]).toEqual([200, 404]);
  await relay.sql('delete from memberships using clients where id = client_id and slug = $1', [
    slug,
  ]);
  expect((await visitor.get('/app/review')).to).toBe(SET_UP);
  const form = await formAt(visitor, SET_UP);
  expect((await visitor.post(SET_UP, { ...form, current: 'wrong' })).status).toBe(400);
  await visitor.post(SET_UP, form);
  expect(await statusAt(WORKSHOP.slug)).toBe(200);
});

test('a code works once, even in a race', async () => {
  const { person, key, code: first } = await enrolled();
  const visitors = [await halfSignedIn(person), await halfSignedIn(person)];
  expect((await visitors[0].post(CODE, { code: first })).status).toBe(401);
  const code = nextCode(key);
  const replies = await Promise.all(visitors.map((visitor) => visitor.post(CODE, { code })));
  expect(replies.map(({ status }) => status).sort()).toEqual([303, 401]);
});

test('five wrong codes stop the next, and signing in again does not help', async () => {
  const { person, key } = await enrolled();
  for (const code of ['', 'abcdef', '１２３４５６', '12345', '1234567']) {
    expect((await (await halfSignedIn(person)).post(CODE, { code })).status).toBe(401);
  }
  expect((await (await halfSignedIn(person)).post(CODE, { code: nextCode(key) })).status).toBe(429);
});

test('neither the password nor a reset link gets past an authenticator', async () => {
  const person = await newPerson(WORKSHOP.slug);
  const [early, owner] = [await halfSignedIn(person), await halfSignedIn(person)];
  const earlyForm = await formAt(early, CODE);
  await owner.post(CODE, await formAt(owner, CODE));
  const again = () => early.post(CODE, { ...earlyForm, code: nextCode(earlyForm.key) });
  expect((await again()).to).toContain('expired');
  await early.post('/app/forgotten', { email: person.email });
  expect((await early.choose(await linkMailedTo(person.email))).to).toBe(CODE);
  expect((await again()).status).toBe(401);
});

test('a required one is stored sealed, and can be replaced but not removed', async () => {
  const { person, visitor, key } = await enrolled();
  const [row] = await relay.sql('select totp_secret from people where id = $1', [person.id]);
  expect(row.totp_secret.includes(Buffer.from(Secret.fromBase32(key).bytes))).toBe(false);
  expect((await visitor.post(`${SET_UP}/remove`, { current: PASSWORD })).status).toBe(400);
  const replacement = await formAt(visitor, SET_UP);
  await visitor.post(SET_UP, replacement);
  const next = await halfSignedIn(person);
  expect((await next.post(CODE, { code: nextCode(key) })).status).toBe(401);
  expect((await next.post(CODE, { code: nextCode(replacement.key) })).status).toBe(303);
});
