import { beforeAll, expect, test } from 'vitest';
import { MINUTE } from '../../src/support/index.ts';
import { describeInBrowser } from '../support/browser.ts';
import { DEPOT, begunAndSilent, depotFiles, placeOrder } from '../support/depot.ts';
import { useRelay } from '../support/flow.ts';
import { expectAccessible, signedIn, useBrowser } from '../support/pages.ts';

describeInBrowser('settling an unknown write', () => {
  const relay = useRelay();
  const newPage = useBrowser();
  beforeAll(() => relay.apply(depotFiles()));

  const operator = () => signedIn(relay, DEPOT.slug, ['operator'], 'Test Operator');
  const open = async (path) => (await operator()).open(await newPage(), path);
  const submit = (page) => page.getByRole('button', { name: 'Settle the write' }).click();

  async function unknown(kind) {
    const run = await placeOrder(relay, 'plain', { kind });
    await run.write();
    return run;
  }

  test('it is there: mistakes are explained, and the id and the person are recorded', async () => {
    const run = await unknown('commit_then_drop');
    const page = await open('/app/attention');
    await page.getByRole('link', { name: 'Settle…' }).click();
    expect(await page.locator('.facts').innerText()).toContain(run.reference);
    await expectAccessible(page);

    await submit(page);
    expect(await page.getByRole('alert').innerText()).toContain('Say whether');
    await page.getByRole('radio', { name: /^It is there/ }).check();
    await page.getByLabel('The record’s id').fill('not an id');
    await submit(page);
    await page.getByRole('link', { name: /does not look like/ }).waitFor();
    await expectAccessible(page);

    await page.getByLabel('The record’s id').fill(' M-7 ');
    await submit(page);
    expect(await page.getByRole('status').innerText()).toContain('recorded as done');
    expect(await page.locator('.timeline').innerText()).toContain('Test Operator said that');
    expect(await run.write()).toMatchObject({ outcome: 'already_written', targetId: 'M-7' });
  });

  test('it is not: the write is sent again', async () => {
    const run = await unknown('drop');
    const page = await open(`/app/runs/${run.id}/settle`);
    await page.getByRole('radio', { name: /^It is not/ }).check();
    await submit(page);
    expect(await page.getByRole('status').innerText()).toContain('sent again');
    expect(await run.write()).toMatchObject({ outcome: 'written' });
    expect(run.records()).toHaveLength(1);
  });

  test('while it may be in flight, sending again is neither offered nor accepted', async () => {
    const run = await begunAndSilent(relay, 'plain');
    relay.advance(MINUTE);
    const path = `/app/runs/${run.id}/settle`;
    const page = await open(path);
    expect(await page.getByRole('radio').count()).toBe(1);
    await expectAccessible(page);
    const form = { step: 'plain', attempt: '1', finding: 'absent' };
    const person = await operator();
    await person.get(path);
    expect(await person.post(path, form)).toMatchObject({ status: 422 });
  });

  test('a reviewer, and another client’s operator, can settle nothing', async () => {
    const run = await unknown('drop');
    const form = { step: 'plain', attempt: '1', finding: 'there' };
    for (const person of [
      await signedIn(relay, DEPOT.slug),
      await signedIn(relay, 'fernoak', ['operator', 'reviewer']),
    ]) {
      expect(await person.post(`/app/runs/${run.id}/settle`, form)).toMatchObject({ status: 404 });
    }
  });
});
