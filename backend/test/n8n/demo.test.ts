import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/support/index.ts';
import { describeInBrowser, launchBrowser } from '../support/browser.ts';

function relay(args, env = {}) {
  const options = { env: { DATABASE_URL: undefined, ...env }, reject: false };
  return execa(process.execPath, [packageFile('bin', 'relay.js'), ...args, '--json'], options);
}

test('the main job: three clients’ day through real n8n', async () => {
  const { stdout, stderr, exitCode } = await relay(['demo', '--once']);
  expect(exitCode, stdout + stderr).toBe(0);
  const { n8n, clients } = JSON.parse(stdout);
  expect(n8n).toBe('2.40.7');
  const [day, contracts, applications] = clients;
  expect(day).toMatchObject({ delivered: 324, runs: 162, setAside: 2 });
  expect(day).toMatchObject({ duplicates: 0, lost: 0, secondAnswers: 0, unexpected: 0 });
  expect(day.completed + day.awaitingPerson).toBe(160);
  expect(day.completed).toBeGreaterThan(140);
  expect(day.targetRecords).toBeGreaterThan(250);

  // Nobody has decided anything, so nothing may have been written.
  const undecided = { completed: 0, targetRecords: 0, unsigned: 0, leaks: 0, lost: 0 };
  expect(contracts).toMatchObject({ slug: 'ridgeway', runs: 10, awaitingPerson: 10, ...undecided });
  expect(applications).toMatchObject({
    slug: 'brightline',
    runs: 60,
    awaitingPerson: 60,
    ...undecided,
  });
  expect(contracts.modelCalls).toBeGreaterThanOrEqual(10);
  expect(applications.modelCalls).toBeGreaterThanOrEqual(60);
});

describeInBrowser('a Relay that stays up', () => {
  let folder, browser, page, running, addresses;

  async function start(...args) {
    running = relay(args, { RELAY_DATA_DIR: folder });
    const printed = once(createInterface(running.stdout), 'line');
    const [line] = await Promise.race([printed, running.then(({ stderr }) => [stderr])]);
    addresses = JSON.parse(line).addresses;
  }

  async function stop() {
    running.kill('SIGINT');
    await running;
  }

  async function deliver(kind) {
    await page.goto(addresses.simulator.url);
    await page.getByLabel('Kind').selectOption(kind);
    await page.getByRole('button', { name: 'Deliver one more enquiry' }).click();
  }

  async function recordsOf(reference) {
    await page.goto(addresses.simulator.url);
    const crm = page.locator('details', { has: page.getByRole('heading', { name: /^crm/ }) });
    return crm.locator('dl', { hasText: reference }).allInnerTexts();
  }

  async function openInQueue(reference) {
    await page.goto(addresses.relay.url);
    if (await page.getByLabel('Password').isVisible()) {
      await page.getByLabel('Email address').fill(addresses.relay.email);
      await page.getByLabel('Password').fill(addresses.relay.password);
      await page.getByRole('button', { name: 'Sign in' }).click();
    }
    const link = page.getByRole('link', { name: reference });
    await expect.poll(() => page.reload().then(() => link.count())).toBe(1);
    await link.click();
  }

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'relay-up-'));
    browser = await launchBrowser();
    page = await browser.newPage();
    await start('up');
  });

  afterAll(async () => {
    await browser?.close();
    await stop();
    await rm(folder, { recursive: true, force: true });
  });

  test('an unsure enquiry, changed in the browser, makes one record in the chosen category', async () => {
    await deliver('unsure');
    await openInQueue('ENQ-101');
    await page.getByRole('radio', { name: /^Complaint/ }).check();
    await page.getByLabel('Reason').fill('They are unhappy.');
    await page.getByRole('button', { name: /^Approve/ }).click();
    await expect
      .poll(() => recordsOf('ENQ-101'))
      .toEqual([expect.stringMatching(/tag\s+complaint/)]);
  });

  test('mail that arrives while the backend is down is handled once it is back', async () => {
    process.kill(addresses.relay.pid, 'SIGKILL');
    await deliver('order');
    expect(await recordsOf('ENQ-102')).toEqual([]);
    await expect.poll(() => recordsOf('ENQ-102'), { timeout: 120_000 }).toHaveLength(1);
  });

  test('the printed login opens n8n', async () => {
    await page.route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => route.abort(),
    );
    await page.goto(addresses.n8n.url);
    await page.getByLabel('Email').fill(addresses.n8n.email);
    await page.getByLabel('Password').fill(addresses.n8n.password);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByText('Fern & Oak').first().waitFor();
    expect(page.url()).not.toContain('signin');
  });

  test('commands find it, and a second one on its folder is refused', async () => {
    const env = { RELAY_DATA_DIR: folder };
    expect(JSON.parse((await relay(['keys', 'list', 'fernoak'], env)).stdout).keys).toHaveLength(1);
    const second = await relay(['up'], env);
    expect([second.exitCode, JSON.parse(second.stdout).error.code]).toEqual([1, 'folder_in_use']);
  });

  test('Ctrl-C stops it all; restarted with n8n’s port taken, an open sign-off still finishes', async () => {
    await deliver('unsure');
    await openInQueue('ENQ-103');
    await stop();
    for (const { url } of Object.values(addresses)) await expect(fetch(url)).rejects.toThrow();

    const { url: formerUrl } = addresses.n8n;
    const squatter = createServer().listen(new URL(formerUrl).port, '127.0.0.1');
    onTestFinished(() => squatter.close());
    await start('up');
    expect(addresses.n8n.url).not.toBe(formerUrl);
    await openInQueue('ENQ-103');
    await page.getByRole('button', { name: /^Approve/ }).click();
    await expect.poll(() => recordsOf('ENQ-103')).toHaveLength(1);
    expect(await recordsOf('ENQ-101')).toHaveLength(1);
  });
});
