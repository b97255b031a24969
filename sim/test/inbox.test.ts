import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { composeMail, generateInbox } from '../index.ts';
import { ask, eventually, question, simulator, webhook, write } from './harness.ts';

const one = [composeMail({ reference: 'ENQ-500' })];

describe('delivery', () => {
  test('sends each mail twice, under different Received headers', async () => {
    const [sim, { to, received }] = [await simulator(), await webhook()];
    const mail = generateInbox({ seed: 1, enquiries: 20 });
    const onProgress = vi.fn();
    await sim.inbox.deliver({ to, headers: { 'x-secret': 's' }, mail, onProgress });
    expect(new Set(received.map(({ raw }) => raw)).size).toBe(44);
    expect(new Set(received.map(({ raw }) => raw.replace(/^Received: .*\r\n/, '')))).toEqual(
      new Set(mail.map(({ raw }) => raw)),
    );
    expect(received[0].headers).toMatchObject({
      'content-type': 'message/rfc822',
      'x-secret': 's',
    });
    expect(onProgress).toHaveBeenLastCalledWith({ acknowledged: 44, total: 44 });
  });

  test('retries until acknowledged', async () => {
    const [sim, hook] = [await simulator(), await webhook()];
    hook.status = 503;
    const delivery = sim.inbox.deliver({ to: hook.to, mail: one, copies: 1 });
    await eventually(() => expect(hook.received.length).toBeGreaterThan(1));
    expect(sim.inbox.status()).toMatchObject({
      unacknowledged: 1,
      lastFailure: 'The webhook answered 503.',
    });
    hook.status = 204;
    await delivery;
    expect(sim.inbox.status()).toMatchObject({ acknowledged: 1, unacknowledged: 0 });
  });

  test('stops when aborted, and refuses what no retry could deliver', async () => {
    const [sim, { to, received }] = [await simulator(), await webhook()];
    await expect(sim.inbox.deliver({ to, mail: one, signal: AbortSignal.abort() })).rejects.toThrow(
      'aborted',
    );
    await expect(sim.inbox.deliver({ to: 'nowhere', mail: one })).rejects.toThrow('Invalid URL');
    await expect(sim.inbox.deliver({ to, mail: one, copies: 0 })).rejects.toThrow('copies');
    expect(received).toEqual([]);
  });
});

describe('the state file', () => {
  function temporaryFile() {
    const folder = mkdtempSync(join(tmpdir(), 'relay-sim-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    return join(folder, 'state.jsonl');
  }

  test('keeps records, keys and unacknowledged mail across a restart', async () => {
    const stateFile = temporaryFile();
    const [before, hook] = [await simulator({ stateFile }), await webhook()];
    await write(before, 'crm', { note: 'ENQ-500' }, { key: 'k' });
    await before.inbox.deliver({ to: hook.to, mail: one });
    hook.status = 500;
    before.inbox.deliverAnother('quote');
    await before.close();

    hook.status = 200;
    const after = await simulator({ stateFile });
    await write(after, 'crm', { note: 'ENQ-500' }, { key: 'k' });
    expect(after.records.list('crm')).toEqual(before.records.list('crm'));
    expect(after.inbox.status()).toMatchObject({
      acknowledged: 2,
      unacknowledged: 2,
      nextNumber: 502,
    });
    after.inbox.connect({ to: hook.to });
    await eventually(() =>
      expect(after.inbox.status()).toMatchObject({ acknowledged: 4, unacknowledged: 0 }),
    );
  });

  test('is refused with a remedy when damaged', async () => {
    const stateFile = temporaryFile();
    writeFileSync(stateFile, '{"topic":');
    await expect(simulator({ stateFile })).rejects.toThrow('Delete it to start afresh');
  });
});

describe('the page', () => {
  const submit = (sim, kind, origin = sim.url) =>
    fetch(`${sim.url}/inbox`, {
      method: 'POST',
      headers: { origin },
      body: new URLSearchParams({ kind }),
    });

  test('shows records as text', async () => {
    const sim = await simulator();
    await write(sim, 'crm', { '<b>': '<script>alert(1)</script>' });
    const html = await (await fetch(sim.url)).text();
    expect(html).toContain('crm (1)');
    expect(html).toContain('&lt;script>alert(1)');
    expect(html).not.toMatch(/<script|<b>/);
  });

  test('delivers one more enquiry, only from its own form', async () => {
    const [sim, { to, received }] = [await simulator(), await webhook()];
    expect((await submit(sim, 'order')).status).toBe(409);
    sim.inbox.connect({ to });
    expect((await submit(sim, 'order', 'https://elsewhere.example')).status).toBe(403);
    expect((await submit(sim, 'parcel')).status).toBe(400);
    expect((await submit(sim, 'unsure')).status).toBe(200);
    await eventually(() => expect(sim.inbox.status().acknowledged).toBe(2));
    expect(received[0].raw).toContain('<ENQ-101@mail.example>');
    expect(await (await fetch(sim.url)).text()).toContain(
      '2 copies acknowledged, 0 unacknowledged',
    );
  });
});

describe('the audit', () => {
  const collections = ['crm', 'drafts'];
  const clean = { secondAnswers: 0, duplicates: 0, lost: 0, unexpected: 0 };

  /** ENQ-12 and ENQ-121 are handled properly, and the rest rightly left alone. */
  async function handledDay() {
    const [sim, { to }] = [await simulator(), await webhook()];
    const kinds = {
      'ENQ-12': 'order',
      'ENQ-121': 'quote',
      'S-1': 'spam',
      'A-1': 'auto_reply',
      'B-1': 'bounce',
    };
    const mail = Object.entries(kinds).map(([reference, kind]) => composeMail({ reference, kind }));
    await sim.inbox.deliver({ to, mail });
    for (const reference of ['ENQ-12', 'ENQ-121', 'S-1']) await ask(sim, question(reference));
    for (const name of collections) {
      await write(sim, name, { subject: 'Re: [ENQ-12]' });
      await write(sim, name, { nested: { note: 'About\nENQ-121' } });
    }
    return { sim, to };
  }

  test('passes a day handled properly', async () => {
    const { sim } = await handledDay();
    expect(sim.inbox.audit({ collections })).toEqual({
      ...clean,
      delivered: 10,
      modelCalls: 3,
      targetRecords: 4,
    });
  });

  test.each([
    ['a duplicate', 'duplicates', (sim) => write(sim, 'crm', { note: 'ENQ-121 again' })],
    ['a second answer', 'secondAnswers', (sim) => ask(sim, question('ENQ-12'))],
    ['a record for spam', 'unexpected', (sim) => write(sim, 'crm', { note: 'S-1' })],
    ['a record for a bounce', 'unexpected', (sim) => write(sim, 'drafts', { note: 'B-1' })],
    ['a model call for an auto-reply', 'unexpected', (sim) => ask(sim, question('[A-1]'))],
  ])('catches %s', async (_, count, misstep) => {
    const { sim } = await handledDay();
    await misstep(sim);
    expect(sim.inbox.audit({ collections })).toMatchObject({ ...clean, [count]: 1 });
  });

  test('catches an enquiry missing from one collection, unless a person has it', async () => {
    const { sim, to } = await handledDay();
    await sim.inbox.deliver({ to, mail: [composeMail({ reference: 'ENQ-1' })] });
    await write(sim, 'crm', { note: 'ENQ-1' });
    expect(sim.inbox.audit({ collections })).toMatchObject({ ...clean, lost: 1 });
    for (const id of ['<ENQ-1@mail.example>', 'ENQ-1@mail.example']) {
      expect(sim.inbox.audit({ collections, withPerson: [id] })).toMatchObject(clean);
    }
  });
});
