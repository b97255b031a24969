import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, request } from 'undici';
import type { BackendProcess } from './backend-process.ts';
import { createHistory } from './history.ts';
import type { Rig } from './rig.ts';

const RETRY_AFTER_MS = 200;

export interface Call {
  method?: 'GET' | 'POST' | 'PUT';
  headers: Record<string, string>;
  body?: string;
  /** Where the first try goes. */
  via?: BackendProcess;
  /** A node waits for a frozen backend. A person loads the page again. */
  isImpatient?: boolean;
}

export type Scene = ReturnType<typeof createScene>;

/** What the campaign's actors share: the rig, the history, and a way to reach a backend. */
export function createScene(cleanUp: AsyncDisposableStack, rig: Rig) {
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  const dispatcher = new Agent();
  cleanUp.defer(() => {
    ending.abort();
    return dispatcher.destroy();
  });
  const failure = Promise.withResolvers<never>();
  const pause = (ms: number) => sleep(ms, undefined, { signal });
  let turn = 0;

  async function tryOnce({ url, untilFrozen }: BackendProcess, path: string, call: Call) {
    const { method = 'POST', headers, body } = call;
    try {
      const reply = await request(url + path, {
        method,
        headers,
        body,
        dispatcher,
        signal: call.isImpatient ? untilFrozen() : null,
      });
      return { status: reply.statusCode, headers: reply.headers, text: await reply.body.text() };
    } catch {
      return undefined;
    }
  }

  /** Shares calls among the backends that are up, and waits out an outage as the nodes do. */
  async function send(path: string, call: Call) {
    let wasCutOff = false;
    for (let first = call.via; ; first = undefined) {
      const up = rig.backends.filter(({ isUp }) => isUp());
      const backend = first ?? up[turn++ % up.length];
      const reply = backend && (await tryOnce(backend, path, call));
      if (reply && reply.status < 500 && reply.status !== 429) return { ...reply, wasCutOff };
      wasCutOff ||= backend !== undefined && reply === undefined;
      await pause(RETRY_AFTER_MS);
    }
  }

  /** Asks until there is an answer, or the time is up. */
  async function waitFor<Found>(
    look: () => Found | Promise<Found>,
    { withinMs, everyMs }: { withinMs: number; everyMs: number },
  ): Promise<Found> {
    const deadline = Date.now() + withinMs;
    for (;;) {
      const found = await look();
      if (found || Date.now() > deadline) return found;
      await pause(everyMs);
    }
  }

  /** Work that nobody awaits. If it throws, so does the campaign. */
  function inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      if (!signal.aborted) failure.reject(error);
    });
  }

  const tools = { signal, pause, send, waitFor, inBackground, failed: failure.promise };
  return { ...rig, ...tools, history: createHistory() };
}
