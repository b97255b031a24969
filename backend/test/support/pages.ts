import axe from 'axe-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { addMember, startSession } from '../../src/access/index.ts';
import { launchBrowser } from './browser.ts';

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 740 };

/** One Chromium for the suite. Gives a function that opens a page with cookies of its own. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  return async (options = {}) => {
    const context = await browser.newContext({ viewport: DESKTOP, ...options });
    context.setDefaultTimeout(15_000);
    onTestFinished(() => context.close());
    return context.newPage();
  };
}

/** No axe violation and no sideways scrolling, on a light desktop and a dark phone. */
export async function expectAccessible(page) {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  for (const [viewport, colorScheme] of [
    [PHONE, 'dark'],
    [DESKTOP, 'light'],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
      viewport.width,
    );
  }
}

let people = 0;

/** Someone new, signed in, with an HTTP client that keeps cookies and forms' tokens as a browser does. */
export async function signedIn(
  relay,
  slug,
  roles = ['reviewer'],
  name = `Test Person ${++people}`,
) {
  const { database, directory, clock } = relay.owner;
  const member = { email: `person-${++people}@${slug}.example`, name, roles };
  const { id } = await addMember(database, {
    ...member,
    clientId: (await directory.bySlug(slug)).id,
  });
  const cookies = new Map([['relay_session', await startSession(database, id, clock())]]);
  let formToken;

  async function send(path, { headers, ...init } = {}) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const reply = await fetch(new URL(path, relay.url), {
      redirect: 'manual',
      headers: { cookie, ...headers },
      ...init,
    });
    for (const set of reply.headers.getSetCookie()) cookies.set(...set.split(';')[0].split('='));
    const html = await reply.text();
    const hidden = Object.fromEntries(
      [...html.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(([, key, value]) => [
        key,
        value,
      ]),
    );
    formToken = hidden._csrf ?? formToken;
    return { status: reply.status, headers: reply.headers, html, hidden };
  }

  return {
    id,
    name,
    get: send,
    async post(path, form = {}) {
      if (!formToken) await send('/app/review');
      return send(path, {
        method: 'POST',
        body: new URLSearchParams({ _csrf: formToken, ...form }),
      });
    },
    /** Opens one of Relay's pages in a browser, as this person. */
    async open(page, path) {
      const value = cookies.get('relay_session');
      await page
        .context()
        .addCookies([{ name: 'relay_session', value, domain: '127.0.0.1', path: '/app' }]);
      await page.goto(new URL(path, relay.url).href);
      return page;
    },
  };
}
