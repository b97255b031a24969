import { expect, test } from 'vitest';
import { NEW_PASSWORD, PASSWORD, useAccounts } from '../support/accounts.ts';
import { describeInBrowser } from '../support/browser.ts';
import { EXAMPLES } from '../support/examples.ts';
import { expectAccessible, useBrowser } from '../support/pages.ts';
import { WORKSHOP, workshopFiles } from '../support/workshop.ts';

const [{ slug }, { slug: otherSlug }] = EXAMPLES;

describeInBrowser('accounts, in a browser', () => {
  const { relay, newPerson, signedInAs, linkMailedTo, nextCode } = useAccounts();
  const newPage = useBrowser();

  const follow = (page, name) => page.getByRole('link', { name }).click();
  const press = (page, name) => page.getByRole('button', { name }).first().click();
  const codeOn = async (page) => nextCode(await page.locator('code').innerText());

  async function sees(page, text) {
    await page.getByRole('main').getByText(text).first().waitFor();
    await expectAccessible(page);
  }

  /** Fills a form in and sends it from the keyboard. */
  async function send(page, fields) {
    for (const [label, value] of Object.entries(fields)) {
      await page.getByLabel(label, { exact: true }).fill(value);
    }
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  }

  async function signIn({ email }, path, options) {
    const page = await newPage(options);
    await page.goto(relay.url + path);
    await send(page, { 'Email address': email, Password: PASSWORD });
    return page;
  }

  test('an operator invites someone, who joins, changes role and is removed', async () => {
    const operator = await newPerson(slug, ['operator']);
    await newPerson(otherSlug, ['operator'], operator.email);
    const page = await signIn(operator, `/app/people/${slug}`);
    await follow(page, 'Invite someone');
    await press(page, 'Invite');
    await sees(page, 'Enter their name');
    const [name, email] = ['<b>Ada</b> Fixture', 'ada@firm.example'];
    await send(page, { Name: name, 'Email address': email });
    await sees(page, 'on its way');
    await follow(page, name);
    await sees(page, 'not chosen a password yet');
    await press(page, 'Send the invitation again');
    await page.getByRole('status').waitFor();

    const theirs = await newPage();
    const link = await linkMailedTo(email);
    await theirs.goto(link);
    await sees(theirs, 'Welcome to Relay');
    await send(theirs, { 'New password': PASSWORD, 'Type it again': PASSWORD });
    await theirs.getByRole('button', { name: 'Sign out' }).waitFor();
    await theirs.goto(link);
    await sees(theirs, 'no longer works');

    await follow(page, name);
    await page.getByLabel('Operator').check();
    await press(page, 'Save roles');
    expect(await page.getByRole('row', { name }).innerText()).toContain('Reviewer, Operator');
    await follow(page, name);
    await press(page, 'Remove their access');
    await page.getByText('no longer have access').waitFor();
    expect(await page.getByText(email).count()).toBe(0);
  });

  test('someone who has forgotten their password chooses another', async () => {
    const { email } = await newPerson(slug);
    const page = await newPage();
    await page.goto(relay.url);
    await send(page, { 'Email address': email, Password: 'wrong' });
    await sees(page, 'the password is wrong');
    await follow(page, 'Forgot your password?');
    await sees(page, 'will email you a link');
    await send(page, { 'Email address': email });
    await sees(page, 'Check your email');
    await page.goto(await linkMailedTo(email));
    await send(page, { 'New password': NEW_PASSWORD, 'Type it again': PASSWORD });
    await sees(page, 'not the same');
    await send(page, { 'New password': NEW_PASSWORD, 'Type it again': NEW_PASSWORD });
    await press(page, 'Sign out');
    await page.getByText('You have signed out').waitFor();
  });

  test('someone looks after their sessions, authenticator and password', async () => {
    const person = await newPerson(slug);
    const elsewhere = await signedInAs(person);
    const page = await signIn(person, '/app/account');
    await sees(page, 'Where you are signed in');
    await press(page, 'End this session');
    await page.getByRole('status').waitFor();
    expect(await elsewhere.isSignedIn()).toBe(false);

    await follow(page, 'Set up an app');
    await sees(page, 'Scan this');
    await send(page, { Code: await codeOn(page), 'Current password': PASSWORD });
    await follow(page, 'Remove the app');
    await sees(page, 'password alone');
    await send(page, { 'Current password': PASSWORD });

    await follow(page, 'Change your password');
    await sees(page, 'signs you out everywhere else');
    const chosen = { 'New password': NEW_PASSWORD, 'Type it again': NEW_PASSWORD };
    await send(page, { 'Current password': PASSWORD, ...chosen });
    expect(await page.getByRole('status').innerText()).toContain('Your password is changed');
  });

  test('a required authenticator is set up without JavaScript, and asked for next time', async () => {
    await relay.apply(workshopFiles({ policy: 'require_totp: true' }));
    const person = await newPerson(WORKSHOP.slug);
    await sees(await signIn(person, '/app/account'), 'Your organisation asks');
    const plain = await signIn(person, '/app/account', { javaScriptEnabled: false });
    const key = await plain.locator('code').innerText();
    await send(plain, { Code: 'mistyped' });
    await send(plain, { Code: nextCode(key) });
    expect(await plain.getByRole('main').innerText()).toContain('It is required by Workshop');

    const page = await signIn(person, '/app/account');
    await sees(page, 'Enter your code');
    await send(page, { Code: nextCode(key) });
    expect(page.url()).toBe(`${relay.url}/app/account`);
  });
});
