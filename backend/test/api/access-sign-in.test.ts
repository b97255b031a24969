import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { networkOf, removeExpiredSessions } from '../../src/access/index.ts';
import { hashPassword } from '../../src/access/passwords.ts';
import { DAY, HOUR, MINUTE } from '../../src/support/index.ts';
import { NEW_PASSWORD, PASSWORD, useAccounts } from '../support/accounts.ts';
import { EXAMPLES } from '../support/examples.ts';

const { relay, newPerson, newVisitor, signedInAs } = useAccounts();
const [{ slug }] = EXAMPLES;
const statusesOf = async (replies) =>
  (await Promise.all(replies)).map(({ status }) => status).sort();

describe('limits', () => {
  test.for(['known', 'unknown'])(
    'parallel guesses at an account (%s) stop at ten, across backends',
    async (kind) => {
      const person = kind === 'known' ? await newPerson(slug) : { email: 'nobody@firm.example' };
      const second = await relay.startBackend();
      const guesses = Array.from({ length: 14 }, (_, index) =>
        newVisitor(index % 2 ? { url: second.url } : {}).signIn(person, 'wrong'),
      );
      expect(await statusesOf(guesses)).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
      const refused = await newVisitor().signIn({ email: ` ${person.email.toUpperCase()}` });
      expect(refused.html).toContain('Try again in 15 minutes');
      relay.advance(15 * MINUTE);
      expect((await newVisitor().signIn(person)).status).toBe(kind === 'known' ? 303 : 401);
      await second.stop();
    },
  );

  test('one network gets fifty wrong guesses, and others are not held up', async () => {
    const from = (index) => newVisitor({ address: `2001:db8::${index}` });
    const guesses = Array.from({ length: 50 }, (_, index) =>
      from(index).signIn({ email: `guess-${index}@firm.example` }),
    );
    expect(new Set(await statusesOf(guesses))).toEqual(new Set([401]));
    const person = await newPerson(slug);
    expect((await from(99).signIn(person)).status).toBe(429);
    expect((await newVisitor().signIn(person)).status).toBe(303);
  });

  test('right passwords are not counted', async () => {
    const person = await newPerson(slug);
    for (let count = 0; count < 11; count++) await signedInAs(person);
  });

  test('an IPv4 address is one network however it is written', async () => {
    const same = fc.property(fc.ipV4(), (address) => {
      expect([networkOf(address), networkOf(`::ffff:${address}`)]).toEqual([address, address]);
    });
    await fc.assert(same, { seed: 1 });
  });

  test('a flood of hashing is refused rather than queued', async () => {
    const results = await Promise.allSettled(Array.from({ length: 80 }, () => hashPassword('x')));
    const refusals = results.flatMap(({ reason }) => reason?.problem.code ?? []);
    expect(refusals).toEqual(Array(14).fill('busy'));
  });
});

describe('sessions', () => {
  test('one ends after two idle hours, and after twelve in any case', async () => {
    const person = await newPerson(slug);
    const [idle, busy] = [await signedInAs(person), await signedInAs(person)];
    for (let hour = 1; hour <= 12; hour++) {
      relay.advance(HOUR);
      expect(await busy.isSignedIn()).toBe(hour < 12);
      if (hour === 2) expect(await idle.isSignedIn()).toBe(false);
    }
  });

  test('reading a page does not write to it', async () => {
    const person = await newPerson(slug);
    const visitor = await signedInAs(person);
    const version = () => relay.sql('select xmin from sessions where person_id = $1', [person.id]);
    const before = await version();
    expect(await visitor.isSignedIn()).toBe(true);
    expect(await version()).toEqual(before);
  });

  test('nobody can end another person’s', async () => {
    const other = await newPerson(slug);
    const [mine, theirs] = [await signedInAs(await newPerson(slug)), await signedInAs(other)];
    const [row] = await relay.sql('select id_hash from sessions where person_id = $1', [other.id]);
    await mine.post('/app/account/sessions/end', { session: row.id_hash });
    expect(await theirs.isSignedIn()).toBe(true);
  });

  test('changing the password needs the old one, and ends the others', async () => {
    const person = await newPerson(slug);
    const [here, there] = [await signedInAs(person), await signedInAs(person)];
    const change = (current) =>
      here.post('/app/account/password', { current, password: NEW_PASSWORD, again: NEW_PASSWORD });
    expect((await change('wrong')).status).toBe(400);
    expect((await change(PASSWORD)).status).toBe(303);
    expect([await here.isSignedIn(), await there.isSignedIn()]).toEqual([true, false]);
    expect((await there.signIn(person)).status).toBe(401);
  });

  test('expired sessions, links and counts are tidied away', async () => {
    const person = await newPerson(slug);
    await (await signedInAs(person)).post('/app/forgotten', { email: person.email });
    const kinds = () =>
      relay.sql('select 1 from sessions union select 2 from tickets union select 3 from attempts');
    await expect.poll(kinds).toHaveLength(3);
    relay.advance(DAY);
    await removeExpiredSessions(relay.owner.database, relay.owner.clock());
    expect(await kinds()).toEqual([]);
  });
});

describe('the browser’s guards', () => {
  test('a form needs the token of this login, and must come from Relay', async () => {
    const visitor = newVisitor();
    const signedOutToken = await visitor.formToken();
    await visitor.signIn(await newPerson(slug));
    for (const _csrf of ['', signedOutToken, await newVisitor().formToken()]) {
      expect((await visitor.post('/app/sign-out', { _csrf })).status).toBe(403);
    }
    for (const site of ['same-site', 'cross-site']) {
      const reply = await visitor.post('/app/sign-out', {}, { 'sec-fetch-site': site });
      expect(reply.status).toBe(403);
    }
    expect(await visitor.isSignedIn()).toBe(true);
    await visitor.post('/app/sign-out');
    expect(await visitor.isSignedIn()).toBe(false);
  });

  test('a stranger’s form is small', async () => {
    expect((await newVisitor().signIn({ email: 'x'.repeat(20_000) })).status).toBe(413);
  });

  test('signing in leads to no other site', async () => {
    const { email } = await newPerson(slug);
    const form = { email, password: PASSWORD, next: '//elsewhere.example/app/' };
    expect((await newVisitor().post('/app/sign-in', form)).to).toBe('/app/');
  });

  test('pages are locked down and never cached, and assets are cached', async () => {
    for (const path of ['/app/sign-in', '/app/nowhere', '/app/assets/none.css']) {
      const headers = Object.fromEntries((await newVisitor().get(path)).headers);
      expect(headers).toMatchObject({
        'cache-control': 'no-store',
        'referrer-policy': 'no-referrer',
      });
      expect(headers['content-security-policy']).toMatch(/^default-src 'none'.*ancestors 'none'/);
      expect(headers['content-security-policy']).not.toContain('unsafe');
    }
    const asset = await newVisitor().get('/app/assets/relay.css');
    expect(asset.headers.get('cache-control')).toBe('public, max-age=600');
  });

  test('an error page keeps the masthead', async () => {
    const person = await newPerson(slug);
    const visitor = await signedInAs(person);
    expect((await visitor.get('/app/nowhere')).html).toContain('Sign out');
    expect((await visitor.post('/app/sign-out', { _csrf: '' })).html).toContain('Sign out');
  });

  test('cookies are secure when the public address is https', async () => {
    relay.environment.RELAY_PUBLIC_URL = 'https://relay.example';
    const visitor = newVisitor({ url: (await relay.startBackend()).url });
    const replies = [
      await visitor.get('/app/sign-in'),
      await visitor.signIn(await newPerson(slug)),
    ];
    for (const { headers } of replies) {
      expect(headers.get('set-cookie')).toMatch(/Path=\/app; HttpOnly; Secure; SameSite=Lax/);
      expect(headers.get('strict-transport-security')).toContain('max-age');
    }
  });
});
