import formbody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { z } from 'zod';
import type { Drop } from './drop/serve-drop.ts';
import { DOCUMENT_DAYS, type DocumentDay } from './example-days.ts';
import type { Inbox } from './inbox/create-inbox.ts';
import { mailKindSchema } from './inbox/mail.ts';
import type { StoredRecord } from './records/record-store.ts';
import type { Records } from './records/serve-records.ts';

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'";
const STYLE = `
  :root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
  body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
  details { margin-top: 2rem }
  select, button { font: inherit; margin-left: 0.5rem }
  dl { display: grid; grid-template-columns: 8rem 1fr; border-top: 1px solid gray; padding-top: 1rem }
  dt { font-weight: 600 }
  dd { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }`;

const formSchema = z.object({ kind: mailKindSchema });

interface Systems {
  inbox: Inbox;
  records: Records;
  drop: Drop;
}

function inboxSection(inbox: Inbox) {
  const { connected, acknowledged, unacknowledged, lastFailure = '' } = inbox.status();
  const kinds = mailKindSchema.options.map((kind) =>
    h('option', { value: kind }, kind.replace('_', '-')),
  );
  return h(
    'section',
    null,
    h('h2', null, 'Inbox'),
    h(
      'p',
      null,
      `${acknowledged} copies acknowledged, ${unacknowledged} unacknowledged. ${lastFailure}`,
    ),
    h(
      'form',
      { method: 'post', action: '/inbox' },
      h('label', null, 'Kind', h('select', { name: 'kind' }, kinds)),
      h('button', { disabled: !connected }, 'Deliver one more enquiry'),
    ),
    !connected && h('p', null, 'No webhook is connected yet.'),
  );
}

function folderSection(drop: Drop, { folder, noun }: DocumentDay) {
  const files = drop.list(folder);
  const latest = files.at(-1);
  return h(
    'section',
    null,
    h('h2', null, `File drop: ${folder} (${files.length})`),
    latest && h('p', null, `The latest is ${latest.name}.`),
    h(
      'form',
      { method: 'post', action: `/another/${folder}` },
      h('button', null, `Drop one more ${noun}`),
    ),
  );
}

function recordFields({ id, body }: StoredRecord) {
  const fields = [['id', id], ...Object.entries(body ?? {})].map(([name, value]) => [
    h('dt', null, name),
    h('dd', null, typeof value === 'string' ? value : JSON.stringify(value)),
  ]);
  return h('dl', null, fields);
}

function collectionSection(name: string, records: StoredRecord[]) {
  return h(
    'details',
    { open: true },
    h('summary', null, h('h2', { style: 'display: inline' }, `${name} (${records.length})`)),
    records.toReversed().map(recordFields),
  );
}

function page({ inbox, records, drop }: Systems) {
  return h(
    'html',
    { lang: 'en' },
    h(
      'head',
      null,
      h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
      h('title', null, 'Relay simulator'),
      h('style', null, STYLE),
    ),
    h(
      'body',
      null,
      h('h1', null, 'Relay simulator'),
      h(
        'p',
        null,
        'Invented mail, files and records, newest first. ',
        h('a', { href: '/' }, 'Refresh'),
      ),
      inboxSection(inbox),
      DOCUMENT_DAYS.map((day) => folderSection(drop, day)),
      records.collections().map((name) => collectionSection(name, records.list(name))),
    ),
  );
}

/** Serves the page on which a person watches records appear and sends one more mail or file. */
export function servePage(app: FastifyInstance, systems: Systems, seed: number): void {
  const { inbox, drop } = systems;
  void app.register(async (site) => {
    await site.register(formbody);

    site.get('/', (_request, reply) =>
      reply
        .type('text/html; charset=utf-8')
        .header('content-security-policy', POLICY)
        .send(`<!doctype html>${renderToString(page(systems))}`),
    );

    // The forms need no token, so another site open in the same browser must not submit them.
    site.addHook('onRequest', async ({ headers, host }, reply) => {
      if (headers.origin === undefined || headers.origin === `http://${host}`) return;
      await reply.code(403).send("This came from another site. Use the simulator's own page.");
    });

    for (const { folder, generate } of DOCUMENT_DAYS) {
      site.post(`/another/${folder}`, async (_request, reply) => {
        const files = await generate({ seed, count: 1, firstNumber: drop.nextNumber(folder) });
        for (const file of files) drop.put(folder, file);
        return reply.redirect('/', 303);
      });
    }

    site.post('/inbox', ({ body }, reply) => {
      const form = formSchema.safeParse(body);
      if (!form.success)
        return reply.code(400).send('Unknown kind of mail. Choose one from the list.');
      return inbox.deliverAnother(form.data.kind)
        ? reply.redirect('/', 303)
        : reply.code(409).send('No webhook is connected. Call inbox.connect first.');
    });
  });
}
