import type { FastifyReply, FastifyRequest, RouteOptions } from 'fastify';
import { z } from 'zod';
import type { Authenticator } from './authenticate.ts';
import type { Capacity } from './capacity.ts';
import { MAX_REQUEST_BYTES } from './contract.ts';

interface Ticket {
  client: string;
  bytes: number;
  /** Gives back the room that the request now holds. */
  release?: () => void;
  isBeingHandled: boolean;
  /** Each item’s work, with what to call if it outlasts the request. */
  unfinished: Map<Promise<unknown>, (() => void) | undefined>;
}

const batch = z.object({ items: z.custom<unknown[]>(Array.isArray) });

export type Admission = ReturnType<typeof createAdmission>;

/** Holds room for a request from before its body is read until the last of its work has ended. */
export function createAdmission(capacity: Capacity, auth: Authenticator) {
  const tickets = new WeakMap<FastifyRequest, Ticket>();

  function admitBody(request: FastifyRequest, reply: FastifyReply, done: () => void): void {
    const client = auth.callerOf(request).client.slug;
    // A body of unknown length may be the largest. A larger one is about to be refused unread.
    const bytes = Math.min(
      Number(request.headers['content-length'] ?? Infinity),
      MAX_REQUEST_BYTES,
    );
    const release = capacity.admit(client, { items: 1, bytes });
    const ticket: Ticket = { client, bytes, release, isBeingHandled: false, unfinished: new Map() };
    tickets.set(request, ticket);
    // A caller that hangs up does not stop the work, so then the handler gives the room back.
    const onClose = () => {
      if (!ticket.isBeingHandled) giveBack(ticket);
    };
    if (reply.raw.closed) onClose();
    else reply.raw.once('close', onClose);
    done();
  }

  function giveBack(ticket: Ticket): void {
    ticket.release?.();
    ticket.release = undefined;
  }

  /** Items that were answered `working` keep their room, and the body's until the last ends. */
  function carryOn({ client, bytes, unfinished }: Ticket): void {
    if (unfinished.size === 0) return;
    const ends = [...unfinished].map(([work, onCarriedOn]) => {
      onCarriedOn?.();
      return work.finally(capacity.hold(client, { items: 1, bytes: 0 }));
    });
    void Promise.allSettled(ends).then(capacity.hold(client, { items: 0, bytes }));
  }

  return {
    /** For `onRoute`. Puts each POST behind the limits, after the check of its key. */
    guard: (route: RouteOptions): void => {
      if (route.method !== 'POST') return;
      const { handler, onRequest = [] } = route;
      route.onRequest = [...[onRequest].flat(), admitBody];
      route.handler = async function (request, reply) {
        const ticket = tickets.get(request);
        if (!ticket) throw new Error('The request was not admitted.');
        const items = batch.safeParse(request.body).data?.items.length ?? 1;
        ticket.isBeingHandled = true;
        try {
          giveBack(ticket);
          ticket.release = capacity.admit(ticket.client, { items, bytes: ticket.bytes });
          return await handler.call(this, request, reply);
        } finally {
          giveBack(ticket);
          carryOn(ticket);
        }
      };
    },

    /** Counts one item's work for as long as it lasts, even if its request is answered first. */
    track<Result>(request: FastifyRequest, work: Promise<Result>, onCarriedOn?: () => void) {
      const unfinished = tickets.get(request)?.unfinished;
      unfinished?.set(work, onCarriedOn);
      return work.finally(() => unfinished?.delete(work));
    },
  };
}
