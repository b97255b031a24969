import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/support/index.ts';
import { describeInBrowser } from '../support/browser.ts';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { listen } from '../support/listener.ts';
import { expectAccessible, signedIn, useBrowser } from '../support/pages.ts';

describeInBrowser('the console', () => {
  const relay = useRelay({ env: { RELAY_N8N_URL: 'https://n8n.example' } });
  const newPage = useBrowser();
  const [INBOX, TERMS] = EXAMPLES;
  const asOperator = async ({ slug }, path) =>
    (await signedIn(relay, slug, ['operator'])).open(await newPage(), path);
  const rowOf = (page, name) => page.getByRole('row', { name });
  const confirmed = (page) => page.getByRole('status').innerText();

  async function invalidRun(example) {
    const run = await startRun(relay, example);
    relay.sim.model.script(run.reference, ...Array(3).fill({ kind: 'prose' }));
    await run.ai();
    return run;
  }

  test.for(EXAMPLES)('$slug: what happened to this reference?', async (example) => {
    const run = await (await startRun(relay, example)).queue();
    await relay.decide(example.slug, run.id, { [example.choice.field]: example.choice.another });
    await relay
      .api(example)
      .write(example.write, run.id, { execution: { id: '41', workflowId: 'abc' } });

    const page = await asOperator(example, '/app/runs');
    await expectAccessible(page);
    await page.getByRole('searchbox').fill(run.reference);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Search results' }).waitFor();
    await page.getByRole('link', { name: run.reference }).click();
    const story = await page.locator('.timeline').innerText();
    expect(story).toMatch(
      /Arrived.*the model answered.*\$0\.0\d+.*a person was asked.*Test Reviewer changed.*The model said.*written to.*Record rec_/s,
    );
    const link = page.getByRole('link', { name: 'n8n execution 41' });
    expect(await link.getAttribute('href')).toBe('https://n8n.example/workflow/abc/executions/41');
    await expectAccessible(page);
  });

  test('one run is replayed from the attention list, and a filtered set from the runs', async () => {
    const [single, ...rest] = [
      await invalidRun(INBOX),
      await invalidRun(INBOX),
      await invalidRun(INBOX),
    ];
    const page = await asOperator(INBOX, '/app/');
    await rowOf(page, single.reference).getByRole('link', { name: 'Replay' }).click();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Replay 1 run' }).click();
    expect(await confirmed(page)).toContain('replay has started');
    expect(await single.ai()).toMatchObject({ outcome: 'usable' });

    await page.getByRole('link', { name: 'Runs', exact: true }).click();
    await page.getByLabel('Status').selectOption('No valid answer');
    await page.getByRole('button', { name: 'Filter' }).click();
    await page.waitForURL(/standing=invalid/);
    await page.getByRole('link', { name: 'Replay these' }).click();
    await page.getByRole('button', { name: 'Replay 2 runs' }).waitFor();
    const unseen = await invalidRun(INBOX);
    await page.getByRole('button', { name: 'Replay 2 runs' }).click();
    await confirmed(page);
    const outcomes = await Promise.all(
      [...rest, unseen].map(async (run) => (await run.ai()).outcome),
    );
    expect(outcomes).toEqual(['usable', 'usable', 'invalid']);
  });

  test('the attention list has each kind of trouble, with its remedy', async () => {
    const invalid = await invalidRun(TERMS);
    const [refused, doubtful] = [
      await (await startRun(relay, TERMS)).clear(),
      await (await startRun(relay, TERMS)).clear(),
    ];
    relay.sim.records.script(refused.reference, { kind: 'error', status: 422 });
    relay.sim.records.script(doubtful.reference, { kind: 'commit_then_drop' });
    await Promise.all([refused.write(), doubtful.write()]);
    const overdue = await (await startRun(relay, TERMS)).queue();
    const stalled = await startRun(relay, TERMS);
    for (const wait of [2 * DAY, ...Array(5).fill(HOUR)]) {
      relay.advance(wait);
      await relay.sweep();
      await relay.deliver();
    }

    const page = await asOperator(TERMS, '/app/attention');
    await expectAccessible(page);
    const causes = [
      [invalid, 'No valid answer'],
      [refused, 'HTTP 422'],
      [doubtful, 'Write in doubt'],
      [stalled, 'No node has asked for “Extract terms and flag clauses”'],
    ];
    for (const [run, cause] of causes)
      expect(await rowOf(page, run.reference).innerText()).toContain(cause);
    expect(
      await rowOf(page, doubtful.reference)
        .getByRole('link', { name: /Replay|Close/ })
        .count(),
    ).toBe(0);

    const listener = await listen(relay, TERMS);
    listener.status = 503;
    await relay.deliver();
    listener.status = 200;
    await page.getByRole('button', { name: 'Send now' }).click();
    expect(await confirmed(page)).toContain('sent again');
    await relay.deliver();
    expect(listener.eventsOf(stalled.id)).toHaveLength(1);

    await rowOf(page, overdue.reference).getByRole('button', { name: 'Allow more time' }).click();
    await page.waitForURL(/extended/);
    expect(await rowOf(page, overdue.reference).count()).toBe(0);
    expect(await overdue.signOff()).toMatchObject({ outcome: 'pending' });

    await rowOf(page, refused.reference).getByRole('link', { name: 'Close' }).click();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Close the run' }).click();
    await page.waitForURL(/closed/);
    expect(await rowOf(page, refused.reference).count()).toBe(0);
    expect(await relay.api(TERMS).intake(refused.item)).toMatchObject({ outcome: 'set_aside' });
  });

  test('what could not be read can be downloaded as it came', async () => {
    const raw = Buffer.from('not a mail at all').toString('base64');
    await relay.api(INBOX).intake({ input: { mail: { raw } } });
    const page = await asOperator(INBOX, '/app/attention');
    const download = page.waitForEvent('download');
    await rowOf(page, 'Could not be read').getByRole('link', { name: 'Download' }).click();
    expect(await text(await (await download).createReadStream())).toBe('not a mail at all');
  });

  test('the stop switch', async () => {
    const page = await asOperator(INBOX, '/app/processes');
    await page.getByRole('button', { name: 'Stop' }).click();
    expect(await confirmed(page)).toContain('stopped');
    await expectAccessible(page);
    const run = await startRun(relay, INBOX);
    expect(await run.ai()).toMatchObject({ reason: { code: 'stopped' } });
    await page.getByRole('button', { name: 'Resume' }).click();
    await page.waitForURL(/resumed/);
    expect(await run.ai()).toMatchObject({ outcome: 'usable' });
  });
});
