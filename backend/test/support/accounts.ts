import { TOTP } from 'otpauth';
import { afterAll, beforeAll, expect } from 'vitest';
import { addMember, setPassword } from '../../src/access/index.ts';
import { freePort } from '../../src/stack/index.ts';
import { SECOND } from '../../src/support/index.ts';
import { useRelay } from './flow.ts';
import { linksIn, startMailServer } from './mail.ts';

export const PASSWORD = 'four plain fixture words';
export const NEW_PASSWORD = 'five other plain fixture words';

/** A backend whose mail goes to a local server, and ways to be one of its people. */
export function useAccounts() {
  const env = {};
  const mail = {};
  beforeAll(async () => {
    Object.assign(mail, await startMailServer());
    Object.assign(env, mail.env, { RELAY_PUBLIC_URL: `http://127.0.0.1:${await freePort()}` });
  });
  const relay = useRelay({ env });
  beforeAll(() => relay.startBackend(Number(new URL(env.RELAY_PUBLIC_URL).port)));
  afterAll(() => mail.stop());
  let count = 0;

  async function newPerson(
    slug,
    roles = ['reviewer'],
    email = `fixture-${++count}@${slug}.example`,
  ) {
    const { database, directory } = relay.owner;
    const clientId = (await directory.bySlug(slug)).id;
    const person = await addMember(database, { email, name: `Fixture ${count}`, roles, clientId });
    if (!person.hasPassword) await setPassword(database, person.id, PASSWORD);
    return person;
  }

  /** Keeps cookies and forms' tokens as a browser does, and comes from an address of its own. */
  function newVisitor({ url = relay.url, address = `192.0.2.${++count % 256}` } = {}) {
    const cookies = new Map();
    async function get(path, { headers, ...init } = {}) {
      const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
      const reply = await fetch(new URL(path, url), {
        redirect: 'manual',
        headers: { cookie, 'x-forwarded-for': address, ...headers },
        ...init,
      });
      for (const set of reply.headers.getSetCookie()) cookies.set(...set.split(';')[0].split('='));
      const { status, headers: received } = reply;
      return { status, headers: received, to: received.get('location'), html: await reply.text() };
    }
    async function formToken() {
      const page = await get('/app/sign-in?next=/app/account');
      return hiddenIn((page.to ? await get(page.to) : page).html, '_csrf');
    }
    async function post(path, form = {}, headers = {}) {
      const body = new URLSearchParams({ _csrf: await formToken(), ...form });
      return get(path, { method: 'POST', body, headers });
    }
    const visitor = {
      get,
      post,
      formToken,
      cookies,
      signIn: ({ email }, password = PASSWORD) => post('/app/sign-in', { email, password }),
      choose: (link, password = NEW_PASSWORD) => post(link, { password, again: password }),
      isSignedIn: async () => (await get('/app/account')).status === 200,
    };
    return visitor;
  }

  return {
    relay,
    mail,
    newPerson,
    newVisitor,
    async signedInAs(person) {
      const visitor = newVisitor();
      expect((await visitor.signIn(person)).to).toBe('/app/');
      return visitor;
    },
    /** Waits for the newest mail to an address, and gives its link. */
    async linkMailedTo(email) {
      const links = () => linksIn(mail.mails.filter(({ to }) => to === email));
      await expect.poll(links).not.toEqual([]);
      return links().at(-1);
    },
    /** What an app with this key shows half a minute on. */
    nextCode(key) {
      relay.advance(30 * SECOND);
      const totp = new TOTP({ secret: key.replaceAll(' ', '') });
      return totp.generate({ timestamp: relay.owner.clock().getTime() });
    },
  };
}

export const hiddenIn = (html, name) => html.match(`name="${name}" value="([^"]*)"`)[1];
