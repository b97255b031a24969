import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { expectAccessible, signedIn, useBrowser } from '../support/pages.ts';
import { reviewPath } from '../support/review.ts';

describeInBrowser('reviewing a contract', () => {
  const relay = useRelay();
  const newPage = useBrowser();
  const FIRM = EXAMPLES.find(({ privileged }) => privileged);
  const INDEMNITY = 'The Customer gives an indemnity that is unlimited in amount.';
  const MISSED = 'Neither side shall trade in <Leeds> & beyond.';

  test('terms and flags are shown in place, and corrected by choosing passages', async () => {
    const run = await (
      await startRun(relay, FIRM, { extra: `3. ${INDEMNITY}\n\n4. ${MISSED}` })
    ).queue();
    const solicitor = await signedIn(relay, FIRM.slug);
    const page = await solicitor.open(await newPage(), await reviewPath(relay, run.id));
    expect(await page.locator('mark.flag').innerText()).toContain(INDEMNITY);
    expect(await page.getByLabel('First party', { exact: true }).inputValue()).toContain(
      'Sample Supplies',
    );

    await page.getByLabel('Uncapped indemnity', { exact: true }).clear();
    await page.getByText('Not flagged: Non-compete').click();
    await page.getByLabel('Non-compete', { exact: true }).fill('Words that are not there.');
    await page.getByRole('button', { name: 'Approve' }).click();
    expect(await page.getByRole('alert').innerText()).toContain('word for word');
    await expectAccessible(page);

    await page
      .locator('.document bdi')
      .last()
      .evaluate((text, sought) => {
        const node = [...text.childNodes].findLast(({ data }) => data?.includes(sought));
        const start = node.data.indexOf(sought);
        text.ownerDocument
          .getSelection()
          .setBaseAndExtent(node, start, node, start + sought.length);
      }, MISSED);
    await page.getByRole('button', { name: 'Use selected text for Non-compete' }).click();
    await page.getByLabel('Liability cap in pounds').fill('75000');
    await page.getByRole('button', { name: 'Approve' }).click();
    await page.getByRole('status').waitFor();

    await run.write();
    expect(run.records()[0].body).toMatchObject({
      non_compete: MISSED,
      uncapped_indemnity: null,
      liability_cap: 75_000,
    });
    await solicitor.open(page, await reviewPath(relay, run.id));
    await page.getByRole('link', { name: 'What the model saw' }).click();
    expect(await page.locator('main').innerText()).not.toContain('Sample Supplies');
    await expectAccessible(page);
  });

  test('the redaction preview shows what would be sent, or why nothing would', async () => {
    const page = await (
      await signedIn(relay, FIRM.slug, ['operator'])
    ).open(await newPage(), '/app/processes');
    await page.getByRole('link', { name: 'Try redaction' }).click();
    await page.getByLabel('Text', { exact: true }).fill('the fee is £900, payable to oak and ash');
    await page.getByRole('button', { name: 'Show what' }).click();
    expect(await page.getByRole('alert').innerText()).toContain('No party’s name was found');
    await page.getByLabel('Known names').fill('Oak and Ash');
    await page.getByRole('button', { name: 'Show what' }).click();
    expect(await page.locator('section bdi').innerText()).toMatch(
      /^the fee is £900, payable to \[\w+\]$/,
    );
    await expectAccessible(page);
  });
});
