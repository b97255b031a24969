import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

/** A server on loopback for one test. It answers with `status`, and keeps what it accepted. */
export async function startReceiver() {
  const receiver = { status: 200, requests: [], url: '' };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (receiver.status === 200) receiver.requests.push({ body, headers: request.headers });
    response.writeHead(receiver.status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  receiver.url = `http://127.0.0.1:${server.address().port}/hook`;
  return receiver;
}

/** Stands where Relay Trigger would. `events` checks each message's signature. */
export async function listen(relay, { slug, process }, mode = 'live') {
  const receiver = await startReceiver();
  const { url } = receiver;
  const events = ['run.decided', 'run.replayed', 'run.stalled'];
  const call = (method, body) => relay.request(relay.keys[slug], method, '/v1/subscriptions', body);
  const { secret } = (await call('PUT', { url, process, mode, events })).body;
  onTestFinished(() => call('DELETE', { url }));
  return Object.assign(receiver, {
    eventsOf: (runId) =>
      receiver.requests
        .map(({ body, headers }) => new Webhook(secret).verify(body, headers))
        .filter(({ data }) => data.runs.includes(runId)),
  });
}
