import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeAll, onTestFinished } from 'vitest';
import { useRelay } from '../../support/flow.ts';
import { WORKSHOP } from './workshop.ts';

/** The real backend, with the workshop client beside the examples. */
export function useBackend(options) {
  const relay = useRelay(options);
  beforeAll(() => relay.apply(WORKSHOP));
  relay.credential = (slug, baseUrl = relay.url) => ({ baseUrl, apiKey: relay.keys[slug] });
  relay.recordsFor = (reference, collection = 'crm') =>
    relay.sim.records.list(collection).filter(({ body }) => body.subject.includes(reference));
  return relay;
}

/**
 * The network between n8n and the backend. `meddle` is given each request, numbered by path, and
 * answers with `forward()`, with a reply of its own, or with nothing to cut the connection.
 */
export async function startNetwork(backendUrl, meddle = ({ forward }) => forward()) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const { url: path, method } = incoming;
    const body = await text(incoming);
    requests.push({ path, body: JSON.parse(body) });
    const headers = {
      authorization: incoming.headers.authorization,
      'content-type': 'application/json',
    };
    const reply = await meddle({
      path,
      number: requests.filter((each) => each.path === path).length,
      forward: () => fetch(backendUrl + path, { method, headers, body }),
    });
    if (!reply) return outgoing.destroy();
    return outgoing
      .writeHead(reply.status, Object.fromEntries(reply.headers))
      .end(await reply.text());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server[Symbol.asyncDispose]());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
