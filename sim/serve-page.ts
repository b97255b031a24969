import formbody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { z } from 'zod';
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

function page(inbox: Inbox, records: Records) {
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
      h('p', null, 'Invented mail and records, newest first. ', h('a', { href: '/' }, 'Refresh')),
      inboxSection(inbox),
      records.collections().map((name) => collectionSection(name, records.list(name))),
    ),
  );
}

/** Serves the page on which a person watches records appear and sends one more mail. */
export function servePage(app: FastifyInstance, inbox: Inbox, records: Records): void {
  void app.register(async (site) => {
    await site.register(formbody);

    site.get('/', (_request, reply) =>
      reply
        .type('text/html; charset=utf-8')
        .header('content-security-policy', POLICY)
        .send(`<!doctype html>${renderToString(page(inbox, records))}`),
    );

    site.post('/inbox', ({ headers, host, body }, reply) => {
      // The form needs no token, so another site open in the same browser must not submit it.
      if (headers.origin !== undefined && headers.origin !== `http://${host}`) {
        return reply.code(403).send("This came from another site. Use the simulator's own page.");
      }
      const form = formSchema.safeParse(body);
      if (!form.success)
        return reply.code(400).send('Unknown kind of mail. Choose one from the list.');
      return inbox.deliverAnother(form.data.kind)
        ? reply.redirect('/', 303)
        : reply.code(409).send('No webhook is connected. Call inbox.connect first.');
    });
  });
}
