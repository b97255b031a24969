import { beforeAll, expect, test } from 'vitest';
import { newReference } from '../support/examples.ts';
import { useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';
import { openReview } from '../support/review.ts';
import { WORKSHOP, readInvoice, workshopFiles } from '../support/workshop.ts';

const relay = useRelay();
let first, second;

beforeAll(async () => {
  const files = workshopFiles();
  files['processes/invoices.yaml'] = files['processes/invoices.yaml'].replace(
    'of: read',
    'of: read\n    people: 2',
  );
  await relay.apply(files);
  [first, second] = await Promise.all([1, 2].map(() => signedIn(relay, WORKSHOP.slug)));
});

async function largeInvoice() {
  const key = newReference();
  const run = await readInvoice(relay, key, 5000);
  const ask = () => relay.api(WORKSHOP).signOff('approve', run);
  await ask();
  const sign = async (person, ...form) => (await openReview(relay, person, run)).send(...form);
  return { key, run, ask, sign };
}

test('one person cannot sign twice, and the item leaves only their queue', async () => {
  const { key, ask, sign } = await largeInvoice();
  const review = await openReview(relay, first, (await ask()).relay.run);
  await review.send('approve');
  expect((await review.send('approve', { seen: '1.1' })).status).toBe(409);
  expect(await ask()).toMatchObject({ outcome: 'pending' });
  expect((await first.get('/app/review')).html).not.toContain(key);
  expect((await second.get('/app/review')).html).toContain(key);
  await sign(second, 'approve');
  expect(await ask()).toMatchObject({ outcome: 'cleared', decision: 'approved' });
});

test('a page opened before the first person’s change cannot approve', async () => {
  const { run, ask, sign } = await largeInvoice();
  const stale = await openReview(relay, second, run);
  await sign(first, 'approve', { 'value-total': '50000', reason: 'A nought was missed.' });
  for (const changes of [{}, { 'value-total': '50000' }]) {
    const { status, html } = await stale.send('approve', changes);
    expect(status).toBe(409);
    expect(html).toContain('value="50000"');
  }
  expect(await ask()).toMatchObject({ outcome: 'pending' });
});

test('a change by the second goes back for another signature on that value', async () => {
  const { ask, sign } = await largeInvoice();
  await sign(first, 'approve');
  await sign(second, 'approve', { 'value-total': '4000', reason: 'Without VAT.' });
  expect(await ask()).toMatchObject({ outcome: 'pending' });
  await sign(first, 'approve', { 'value-total': '4000' });
  expect(await ask()).toMatchObject({
    outcome: 'cleared',
    decision: 'changed',
    value: { total: 4000 },
  });
});

test('either can reject', async () => {
  const { ask, sign } = await largeInvoice();
  await sign(first, 'approve');
  await sign(second, 'reject', { reason: 'Not ours.' });
  expect(await ask()).toMatchObject({ outcome: 'rejected' });
});

test('the database itself refuses to close it on one signature', async () => {
  const { run, sign } = await largeInvoice();
  await sign(first, 'approve');
  const close = relay.sql(
    'update sign_offs set decision_id = (select id from decisions where sign_off_id = sign_offs.id) where run_id = $1',
    [run],
  );
  await expect(close).rejects.toThrow('too few people');
});
