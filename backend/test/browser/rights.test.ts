import { buffer, json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { useRelay } from '../support/flow.ts';
import { expectAccessible, signedIn, useBrowser } from '../support/pages.ts';
import { REPRESENTATIONS, SCREENING, decidedRun } from '../support/rights.ts';

describeInBrowser('a person’s rights', () => {
  const relay = useRelay();
  const newPage = useBrowser();
  const openAs = async (role, path) =>
    (await signedIn(relay, SCREENING.slug, [role])).open(await newPage(), path);
  const press = (page, name) => page.getByRole('button', { name }).click();
  const follow = (page, name) => page.getByRole('link', { name }).click();
  const shown = (page) => page.getByRole('main').innerText();
  async function downloaded(page, click) {
    const [download] = await Promise.all([page.waitForEvent('download'), click()]);
    return download.createReadStream();
  }

  test('an operator records a contest, and a different reviewer hears it', async () => {
    const run = await decidedRun(relay, { outcome: 'decline', payroll: 'none' });
    const page = await openAs('operator', `/app/runs/${run.id}`);
    await follow(page, 'Record of the decision');
    await page.getByRole('heading', { name: 'If you disagree' }).waitFor();
    await expectAccessible(page);
    const pdf = await buffer(await downloaded(page, () => follow(page, 'Download PDF')));
    expect(pdf.subarray(0, 5).toString()).toBe('%PDF-');

    await follow(page, 'Record a contest');
    await press(page, 'Reopen the decision');
    await page.getByRole('alert').waitFor();
    await expectAccessible(page);
    await page.getByLabel('What the person says').fill(`${REPRESENTATIONS} <b>`);
    await press(page, 'Reopen the decision');
    expect(await page.getByRole('status').innerText()).toContain('a different reviewer');

    const review = await openAs('reviewer', '/app/review');
    await follow(review, run.item.key);
    await review.getByRole('heading', { name: 'The person contested it' }).waitFor();
    expect(await shown(review)).toMatch(/Test Reviewer changed[^]*Decline[^]*in Łódź\. <b>/);
    expect(await review.getByRole('button', { name: 'Reject' }).count()).toBe(0);
    await expectAccessible(review);
    await review.getByLabel('Shortlist').check();
    await press(review, 'Approve');
    expect(await review.getByRole('alert').innerText()).toContain('what the person says');
    await review.getByRole('textbox', { name: 'Reason' }).fill('The payroll work is in the CV.');
    await press(review, 'Approve');
    await review.getByRole('status').waitFor();

    await run.play();
    await follow(page, 'History');
    expect(await page.locator('.timeline').innerText()).toMatch(
      /Tell the candidate: written[^]*recorded a contest[^]*Invite the candidate: written/,
    );
  });

  test('an operator exports a person’s data, and erases it after confirming', async () => {
    const { id, item } = await decidedRun(relay);
    const page = await openAs('operator', '/app/runs');
    await follow(page, 'Data requests');
    await page.getByLabel('The person’s identifier').fill(item.input.email);
    await press(page, 'Find their runs');
    await page.getByRole('link', { name: item.key }).waitFor();
    await expectAccessible(page);
    const held = await json(await downloaded(page, () => press(page, 'Export as JSON')));
    expect(held.runs).toMatchObject([{ run: id, monitoring: { ethnicity: 'Fixture group' } }]);

    await press(page, 'Erase…');
    await page.getByRole('heading', { name: 'Erase this person?' }).waitFor();
    await expectAccessible(page);
    expect(page.url()).not.toContain('mail.example');
    await press(page, 'Erase 1 run');
    await page.getByRole('heading', { name: 'Erased 1 run' }).waitFor();
    await expectAccessible(page);
    await follow(page, 'Applicant system');
    await page.getByText('erased the run’s content').waitFor();
    expect(await shown(page)).not.toMatch(/Łukasz|ENQ-|payroll for/);
  });
});
