import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import type { Mail } from '../../../sim/index.ts';
import type { Step } from '../clients/index.ts';
import { freePort } from '../stack/index.ts';
import { SECOND } from '../support/index.ts';
import type { BackendProcess } from './backend-process.ts';
import type { Firm } from './rig.ts';
import type { Scene } from './scene.ts';
import { TIMEOUT_SECONDS } from './vary-client.ts';

const resultSchema = z.object({
  outcome: z.string(),
  relay: z.object({ run: z.string() }).optional(),
  key: z.string().optional(),
  value: z.record(z.string(), z.unknown()).optional(),
  error: z.object({ code: z.string() }).optional(),
});
const replySchema = z.object({ results: z.array(resultSchema) });
const eventSchema = z.object({ data: z.object({ runs: z.array(z.string()) }) });
type Result = z.infer<typeof resultSchema>;

/** The outputs that are wired to the next node. */
const ONWARD = /^(work|usable|needs_person|cleared|written|already_written|skipped)$/;
const PAUSE_MS = 200;

const onward = (results: Result[]) =>
  results.flatMap(({ outcome, relay }) => (relay && ONWARD.test(outcome) ? relay.run : []));

export type Canvas = Awaited<ReturnType<typeof openCanvas>>;

/** Does over HTTP what a client's canvas does: Intake, each step in turn, and Relay Trigger. */
export async function openCanvas(scene: Scene, firm: Firm) {
  const { history } = scene;
  const headers = { authorization: `Bearer ${firm.apiKey}`, 'content-type': 'application/json' };
  const shared = { process: firm.process.name, mode: 'live' };
  const steps = [...firm.process.steps.values()];
  const keys = new Map<string, string>();
  /** Runs that a strike is keeping for itself. */
  const reserved = new Set<string>();

  async function post(path: string, fields: object, via?: BackendProcess) {
    const body = JSON.stringify({ ...shared, ...fields });
    const startedAt = Date.now();
    const { text, wasCutOff } = await scene.send(`/v1/${path}`, { headers, body, via });
    const { results } = replySchema.parse(JSON.parse(text));
    for (const { relay, key, error } of results) {
      if (relay && key) keys.set(relay.run, key);
      if (error) history.noteError(error.code);
    }
    return {
      results,
      wasInterrupted: wasCutOff || Date.now() - startedAt >= TIMEOUT_SECONDS * SECOND,
    };
  }

  /** Gives the runs that go on. One that fails is left for Relay to continue. */
  async function ask(step: Step, runs: string[], via?: BackendProcess): Promise<string[]> {
    if (runs.length === 0) return [];
    const items = runs.map((run) => ({ run }));
    const { results, wasInterrupted } = await post(
      `steps/${step.kind}`,
      { step: step.name, items },
      via,
    );
    for (const [at, run] of step.kind === 'write' ? runs.entries() : []) {
      if (wasInterrupted || results[at]?.error) history.interrupted.add(run);
    }
    for (const { relay, value } of step.kind === 'ai' ? results : []) {
      if (relay && value)
        history.noteAnswer(`${keys.get(relay.run) ?? relay.run}/${step.name}`, value);
    }
    const working = runs.filter((_, at) => results[at]?.outcome === 'working');
    if (working.length > 0) await scene.pause(PAUSE_MS);
    return [...onward(results), ...(await ask(step, working))];
  }

  async function execute(runs: string[], via?: BackendProcess): Promise<void> {
    let going = runs;
    for (const step of steps) {
      const free = going.filter((run) => !reserved.has(run));
      going = await ask(step, free, via?.isUp() ? via : undefined);
    }
  }

  /** A mailbox delivers again whatever Intake has not accepted. */
  async function takeMail(mails: Mail[], via?: BackendProcess): Promise<string[]> {
    if (mails.length === 0) return [];
    const field = firm.process.input.list.find(({ type }) => type === 'mail')?.name ?? '';
    const items = mails.map(({ raw }) => ({
      input: { [field]: { raw: Buffer.from(raw).toString('base64') } },
    }));
    const { results } = await post('intake', { items }, via);
    const again = mails.filter((_, at) => !results[at]?.relay);
    if (again.length > 0) await scene.pause(PAUSE_MS);
    return [...onward(results), ...(await takeMail(again))];
  }

  async function takeDocuments(via?: BackendProcess): Promise<string[]> {
    const { results } = await post('sources/intake', {}, via);
    if (results.every(({ relay }) => relay)) return onward(results);
    await scene.pause(PAUSE_MS);
    return [...onward(results), ...(await takeDocuments())];
  }

  const port = await freePort();
  const trigger = createServer((request, response) => {
    // A killed backend may leave half a message.
    const received = json(request).catch(() => undefined);
    scene.inBackground(
      received.then((message) => {
        response.end();
        return message === undefined ? undefined : execute(eventSchema.parse(message).data.runs);
      }),
    );
  });
  await once(trigger.listen({ host: '127.0.0.1', port, signal: scene.signal }), 'listening');
  const events = ['run.decided', 'run.replayed', 'run.stalled'];
  const body = JSON.stringify({ ...shared, url: `http://127.0.0.1:${port}/`, events });
  await scene.send('/v1/subscriptions', { method: 'PUT', headers, body });

  return { firm, steps, reserved, ask, execute, takeMail, takeDocuments };
}
