import type { FastifyReply } from 'fastify';

export function isConnected(reply: FastifyReply): boolean {
  return reply.request.socket.writable;
}

/** Waits for `event`, but no longer than the caller stays. With no event, outwaits the caller. */
export function hold(reply: FastifyReply, event?: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const release = () => {
      resolve();
    };
    if (!isConnected(reply)) release();
    reply.raw.once('close', release);
    void event?.then(release, release);
  });
}

export function pause(reply: FastifyReply, ms: number): Promise<void> {
  // The open connection keeps the process alive; a forgotten timer must not.
  return hold(reply, new Promise((resolve) => setTimeout(resolve, ms).unref()));
}

/** Closes the connection with no response. */
export function drop(reply: FastifyReply): FastifyReply {
  reply.hijack();
  reply.request.socket.destroy();
  return reply;
}

export function setRetryAfter(reply: FastifyReply, seconds: number | undefined): void {
  if (seconds !== undefined) reply.header('retry-after', seconds);
}
