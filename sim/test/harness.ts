import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import Anthropic from '@anthropic-ai/sdk';
import { onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { startSimulator, type Simulator, type SimulatorOptions } from '../index.ts';

export async function simulator(options: Partial<SimulatorOptions> = {}) {
  const sim = await startSimulator({ seed: 1, ...options });
  onTestFinished(() => sim.close());
  return sim;
}

export const OPTIONS = [
  'order: Places, changes, cancels or chases an order or its delivery',
  'quote: Asks for a price, quote, estimate or a bespoke piece',
  'complaint: Reports damage, a fault, a missing part or poor service, or wants a refund',
  'spam: Unsolicited marketing, SEO offers, prizes, crypto or phishing',
  'other: None of these fits',
];

export function closed(properties: Record<string, unknown>) {
  return {
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  };
}

export const confidence = { type: 'string', enum: ['low', 'medium', 'high'] };
export const triage = closed({
  category: {
    type: 'string',
    enum: OPTIONS.map((line) => line.split(':')[0]),
    description: OPTIONS.join('\n'),
  },
  summary: { type: 'string', description: 'What the sender wants. At most 300 characters.' },
  confidence,
});

export function question(
  mail: string | object,
  schema: Record<string, unknown> = triage,
): Anthropic.MessageCreateParamsNonStreaming {
  const data = JSON.stringify({ 'input.mail': typeof mail === 'string' ? { text: mail } : mail });
  const block = `<data>${data.replaceAll('<', '\\u003c')}</data>`;
  return {
    model: 'claude-opus-5',
    max_tokens: 2000,
    system: [{ type: 'text', text: 'Sort the enquiry.' }],
    messages: [{ role: 'user', content: [{ type: 'text', text: block }] }],
    output_config: { format: { type: 'json_schema', schema } },
  };
}

export function ask(
  sim: Simulator,
  params: Anthropic.MessageCreateParamsNonStreaming,
  options?: Anthropic.RequestOptions,
) {
  const client = new Anthropic({
    apiKey: sim.token,
    authToken: null,
    baseURL: `${sim.url}/anthropic`,
    maxRetries: 0,
    timeout: 20_000,
    logLevel: 'off',
    openTelemetry: false,
  });
  return client.messages.create(params, options);
}

export function textOf(message: Anthropic.Message): string {
  return message.content.find((block) => block.type === 'text')?.text ?? '';
}

export function write(
  sim: Simulator,
  path: string,
  body: unknown,
  { key, ...init }: RequestInit & { key?: string } = {},
) {
  return fetch(`${sim.url}/records/${path}`, {
    method: 'POST',
    redirect: 'manual',
    headers: {
      authorization: `Bearer ${sim.token}`,
      'content-type': 'application/json',
      ...(key !== undefined && { 'idempotency-key': key }),
    },
    body: JSON.stringify(body),
    ...init,
  });
}

/** A webhook that keeps what it receives and answers with whatever `status` is at the time. */
export async function webhook() {
  const received: { raw: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer((request, response) => {
    void text(request).then((raw) => {
      received.push({ raw, headers: request.headers });
      response.writeHead(hook.status).end();
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  const { port } = z.object({ port: z.int() }).parse(server.address());
  const hook = { to: `http://127.0.0.1:${port}/`, received, status: 200 };
  return hook;
}

/** Waits for an assertion to hold, long enough for a busy machine. */
export function eventually(assertion: () => void) {
  return vi.waitFor(assertion, 20_000);
}
