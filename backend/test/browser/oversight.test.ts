import { beforeAll, expect, test } from 'vitest';
import { SCREENING, api, takeInApplicants } from '../oversight/support.ts';
import { describeInBrowser } from '../support/browser.ts';
import { useRelay } from '../support/flow.ts';
import { expectAccessible, signedIn, useBrowser } from '../support/pages.ts';

describeInBrowser('oversight', () => {
  const relay = useRelay();
  const newPage = useBrowser();
  const { slug } = SCREENING;
  const open = async (role, path) =>
    (await signedIn(relay, slug, [role])).open(await newPage(), path);

  beforeAll(async () => {
    const applicants = await takeInApplicants(relay);
    const ids = applicants.map(({ id }) => id);
    relay.sim.model.script('', { kind: 'stop', reason: 'refusal' });
    await api(relay).ai('assess', ids[0]);
    relay.sim.model.reset();
    await api(relay).ai('assess', ids);
    await api(relay).signOff('decide', ids);
    for (const [index, id] of ids.slice(1, 31).entries()) {
      const outcome = index % 3 === 0 ? 'shortlist' : 'decline';
      await relay.decide(slug, id, { outcome, ...(index % 7 === 0 && { payroll: 'none' }) });
    }
  }, 120_000);

  test('a recruiter pages through every applicant, best first, and opens one', async () => {
    const page = await open('reviewer', '/app/review');
    await page.getByRole('link', { name: 'Shortlist: Bookkeeper' }).click();
    await expectAccessible(page);
    expect(await page.locator('main :is([type=checkbox], form[method=post])').count()).toBe(0);

    const scores = [];
    for (const number of [1, 2, 3]) {
      await page.getByText(`Page ${number} of 3`).waitFor();
      scores.push(...(await page.locator('[data-label=Score] strong').allTextContents()));
      if (number < 3) await page.getByRole('link', { name: 'Next' }).click();
    }
    expect(scores).toHaveLength(60);
    expect(scores.pop()).toBe('None');
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));

    await page.getByRole('link', { name: 'Needs attention: 1 applicant' }).click();
    await page.getByLabel('Status').selectOption({ label: 'To decide (29)' });
    await page.getByRole('button', { name: 'Filter' }).click();
    await page.getByText('Page 1 of 2').waitFor();
    await page.locator('[data-row]').first().click();
    await page.getByLabel('Invite to interview').waitFor();
  });

  test('a viewer sees the reviewers’ figures and the fairness report', async () => {
    const page = await open('viewer', '/app/runs');
    await page.getByRole('link', { name: 'Oversight' }).click();
    expect(await page.locator('[data-label="Under 5 s"]').textContent()).toBe('100%30 of 30');
    await expectAccessible(page);

    await page.getByRole('link', { name: 'Fairness: Bookkeeper' }).click();
    await page.getByRole('heading', { name: 'By sex and ethnicity' }).waitFor();
    expect(await page.locator('main').textContent()).toMatch(/the median.*not an independent/);
    await expectAccessible(page);
    for (const [typed, shown] of [
      ['high', 'Give a score from 0 to 100.'],
      ['80', '80 or more'],
    ]) {
      await page.getByLabel('Model’s threshold').fill(typed);
      await page.getByRole('button', { name: 'Filter' }).click();
      await page.getByText(shown).waitFor();
    }
  });

  test('an operator adds, checks and removes an address', async () => {
    const page = await open('operator', '/app/oversight');
    await page.getByRole('link', { name: 'Suppression list' }).click();
    for (const [address, button, shown] of [
      ['nobody', 'Add', 'There is a problem'],
      ['a@mail.example', 'Add', 'This address is on'],
      ['b@mail.example', 'Check', 'This address is not on'],
      ['A@mail.example', 'Check', 'This address is on'],
      ['a@mail.example', 'Remove', 'This address is not on'],
    ]) {
      await page.getByLabel('Mail address').fill(address);
      await page.getByRole('button', { name: button }).click();
      await page.getByText(shown).waitFor();
    }
    await expectAccessible(page);
  });
});
