import { DomUtils, parseDocument } from 'htmlparser2';
import pLimit from 'p-limit';
import { RelayError } from '../support/index.ts';
import { referenceIn } from './history.ts';
import type { Scene } from './scene.ts';

const TABS = 6;
const IDLE_MS = 250;
const REVIEW_LINK = /\/app\/review\/[\da-f-]{36}/g;

/** What a browser would send from a page's last form, with `choice` picked where nothing is. */
function fillIn(html: string, choice = 0): Record<string, string> | undefined {
  const form = DomUtils.getElementsByTagName('form', parseDocument(html)).at(-1);
  if (!form) return undefined;
  const controls = DomUtils.findAll(({ name }) => /^(input|textarea)$/.test(name), form);
  const fields: Record<string, string> = {};
  for (const [name, group] of Map.groupBy(controls, ({ attribs }) => attribs.name ?? '')) {
    const picked =
      group.find(({ attribs }) => 'checked' in attribs) ?? group[choice % group.length];
    if (picked) fields[name] = picked.attribs.value ?? DomUtils.textContent(picked);
  }
  return fields;
}

/** Signs in to the pages, and decides whatever the queue shows until the campaign ends. */
export async function workAsReviewer(scene: Scene): Promise<never> {
  const cookies = new Map<string, string>();

  async function visit(path: string, form?: Record<string, string>) {
    const cookie = [...cookies.values()].join('; ');
    const reply = await scene.send(path, {
      isImpatient: true,
      method: form ? 'POST' : 'GET',
      headers: { cookie, 'content-type': 'application/x-www-form-urlencoded' },
      body: form && new URLSearchParams(form).toString(),
    });
    for (const line of [reply.headers['set-cookie'] ?? []].flat()) {
      cookies.set(line.replace(/=.*/, ''), line.replace(/;.*/, ''));
    }
    // 409 answers a decision that is sent again because its reply was lost.
    if (reply.status < 400 || reply.status === 409) return reply.text;
    const message = `${path} answered the reviewer with HTTP ${reply.status}.`;
    throw new RelayError('review_refused', message, 'Run it with --keep, and read the logs.');
  }

  async function decide(path: string): Promise<void> {
    const html = await visit(path);
    const item = scene.history.items.get(referenceIn(html));
    const form = fillIn(html, item?.verdict.choice);
    if (!item || !form?.started) return;
    item.decidedAt ??= Date.now();
    await visit(path, { ...form, action: item.verdict.action, reason: 'Read and decided.' });
  }

  await visit('/app/sign-in', { ...fillIn(await visit('/app/sign-in')), ...scene.login });
  const inTabs = pLimit(TABS);
  const open = new Set<string>();
  for (;;) {
    for (const [path] of (await visit('/app/review')).matchAll(REVIEW_LINK)) {
      if (open.has(path)) continue;
      open.add(path);
      scene.inBackground(inTabs(() => decide(path)).then(() => open.delete(path)));
    }
    do await scene.pause(IDLE_MS);
    while (inTabs.pendingCount > 0);
  }
}
