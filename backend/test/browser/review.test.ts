import { expect, test } from 'vitest';
import { DAY } from '../../src/support/index.ts';
import { describeInBrowser } from '../support/browser.ts';
import { EXAMPLES, enquiry, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { PHONE, expectAccessible, signedIn, useBrowser } from '../support/pages.ts';
import { reviewPath } from '../support/review.ts';

describeInBrowser('reviewing', () => {
  const relay = useRelay();
  const newPage = useBrowser();
  const [INBOX] = EXAMPLES;
  const heading = (page) => page.getByRole('heading', { level: 1 }).innerText();
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

  /** Answers whatever only the person is asked, and approves. */
  async function approve(page) {
    const asked = page.getByRole('group', { name: 'Your decision' }).getByRole('radio');
    if (await asked.count()) await asked.first().check();
    await press(page, 'Approve');
  }

  async function queue(example, count) {
    const runs = [];
    while (runs.length < count) runs.push(await (await startRun(relay, example)).queue());
    return runs;
  }

  test.for(EXAMPLES)(
    '$slug: approve, change and reject on a phone with no JavaScript',
    async (example) => {
      const runs = await queue(example, 3);
      const reviewer = await signedIn(relay, example.slug);
      const page = await reviewer.open(
        await newPage({ javaScriptEnabled: false, viewport: PHONE }),
        '/app/',
      );
      await page.getByRole('link', { name: 'Start reviewing' }).click();
      expect(await heading(page)).toContain(runs[0].reference);
      expect(await page.locator('main').innerText()).toMatch(
        /Why this needs you\. The model’s confidence was low/,
      );
      expect(await page.locator('main').innerText()).not.toMatch(/[{}]/);
      await approve(page);

      expect(await heading(page)).toContain(runs[1].reference);
      const another = new RegExp(`^${example.choice.another}`, 'i');
      await page.getByRole('radio', { name: another }).first().check();
      if (!example.privileged) {
        await approve(page);
        await page
          .getByRole('alert')
          .getByRole('link', { name: /Say why/ })
          .click();
      }
      await page.getByLabel('Reason', { exact: true }).fill('Misread.');
      await approve(page);

      expect(await heading(page)).toContain(runs[2].reference);
      await page.getByLabel('Reason', { exact: true }).fill('Not for us.');
      await press(page, 'Reject the answer');
      await page.getByText('Nothing is waiting for you').waitFor();
      const decisions = await Promise.all(runs.map(async (run) => (await run.signOff()).decision));
      expect(decisions).toEqual(['approved', 'changed', 'rejected']);
    },
  );

  test.for(EXAMPLES)(
    '$slug: every state of a review is accessible, and a late reviewer is told',
    async (example) => {
      const [run] = await queue(example, 1);
      const page = await (await signedIn(relay, example.slug)).open(await newPage(), '/app/review');
      await expectAccessible(page);
      await page.getByRole('link', { name: run.reference }).click();
      await expectAccessible(page);
      await page.getByLabel('Reason', { exact: true }).fill('x'.repeat(2001));
      await press(page, 'Reject the answer');
      await expect.poll(() => page.evaluate('document.activeElement.role')).toBe('alert');
      await expectAccessible(page);

      await relay.decide(example.slug, run.id, { [example.choice.field]: example.choice.another });
      await page.getByLabel('Reason', { exact: true }).clear();
      await approve(page);
      expect(await page.getByRole('alert').innerText()).toMatch(
        /Test Reviewer changed the answer and approved it on \d/,
      );
      await expectAccessible(page);
    },
  );

  test('by keyboard alone, with shortcuts that can be turned off', async () => {
    const [first, second] = await queue(INBOX, 2);
    const page = await (await signedIn(relay, INBOX.slug)).open(await newPage(), '/app/review');
    const type = async (...keys) => {
      await page.locator('#shortcuts').waitFor();
      for (const key of keys) await page.keyboard.press(key);
    };
    await type('j', 'j', 'Enter');
    await expect.poll(() => heading(page)).toContain(second.reference);
    await type('n');
    await expect.poll(() => heading(page)).toContain(first.reference);

    await page.getByRole('radio', { checked: true }).press('Enter');
    await type('r', 'n', 'q');
    expect(await page.getByLabel('Reason', { exact: true }).inputValue()).toBe('nq');
    expect(await first.signOff()).toMatchObject({ outcome: 'pending' });
    await type('Control+Enter');
    await expect.poll(() => heading(page)).toContain(second.reference);
    expect(await first.signOff()).toMatchObject({ outcome: 'cleared' });

    await page.getByLabel('Keyboard shortcuts').uncheck();
    await type('Control+Enter', 'q');
    await press(page, 'Reject the answer');
    await page.getByRole('alert').waitFor();
    await relay.decide(INBOX.slug, second.id);
  });

  test('filters: overdue items stay open, and test runs have a queue of their own', async () => {
    const [old] = await queue(INBOX, 1);
    relay.advance(3 * DAY);
    const [recent] = await queue(INBOX, 1);
    const trial = await (await startRun(relay, INBOX, { mode: 'test' })).queue();
    const page = await (await signedIn(relay, INBOX.slug)).open(await newPage(), '/app/review');
    const listed = async () =>
      (await page.getByRole('rowheader').allInnerTexts()).map((text) => /ENQ-\d+/.exec(text)[0]);
    expect(await listed()).toEqual([old.reference, recent.reference]);

    await page.getByLabel('Due').selectOption('Overdue');
    await press(page, 'Filter');
    await expect.poll(listed).toEqual([old.reference]);
    await page.getByLabel('Due').selectOption('Any time');
    await page.getByLabel('Kind').selectOption('Tests');
    await press(page, 'Filter');
    await expect.poll(listed).toEqual([trial.reference]);
  });

  test('script, formula and header characters stay text on every page and in every write', async () => {
    const hostile = `"'></textarea></title><img src=x onerror=alert(1)><script>alert(1)</script>=1+1`;
    const reference = newReference();
    const api = relay.api(INBOX);
    const item = enquiry(reference, {
      subject: hostile,
      text: `${hostile}\r\nBcc: x@y.example`,
      from: '"<b>=A1" <a@mail.example>',
    });
    relay.sim.model.script(reference, {
      kind: 'answer',
      value: { summary: hostile, confidence: 'low' },
    });
    const { run } = (await api.intake(item)).relay;
    await api.ai('classify', run);
    await api.signOff('check', run);

    const person = await signedIn(relay, INBOX.slug, ['reviewer', 'operator'], hostile);
    const page = await newPage();
    async function expectOnlyText(path) {
      if (path) await person.open(page, path);
      expect(await page.locator('main').innerText()).toContain(hostile);
      expect(await page.locator('body :is(script, b, img:not([src$="icon.svg"]))').count()).toBe(0);
    }
    const review = await reviewPath(relay, run);
    await expectOnlyText('/app/review');
    await expectOnlyText(review);
    expect(await page.getByLabel('Summary').inputValue()).toBe(hostile);
    await page.getByLabel('Summary').fill(`=cmd|${hostile}\nBcc: x@y.example`);
    await page.getByLabel('Reason', { exact: true }).fill(hostile);
    await approve(page);
    await page.getByRole('status').waitFor();
    for (const path of [review, '/app/runs', `/app/runs/${run}`, `/app/runs/${run}/close`])
      await expectOnlyText(path);
    await person.open(page, `/app/runs?q=${encodeURIComponent(hostile)}`);
    expect(await page.getByRole('searchbox').inputValue()).toBe(hostile);

    await api.write('record', run);
    expect(relay.sim.records.list('crm').at(-1).body.note).toBe(
      `'=cmd|${hostile} Bcc: x@y.example`,
    );
  });
});
