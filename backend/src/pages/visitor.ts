import type { Role, Session } from '../access/index.ts';
import type { Client, Directory } from '../clients/index.ts';
import { RelayError } from '../support/index.ts';

/** Someone who is signed in, with the clients that they work for. */
export interface Visitor {
  session: Session;
  memberships: { client: Client; roles: Role[] }[];
}

export async function visitorOf(session: Session, directory: Directory): Promise<Visitor> {
  const memberships = session.memberships.map(async ({ roles, ...stamp }) => {
    return { roles, client: await directory.client(stamp) };
  });
  return { session, memberships: await Promise.all(memberships) };
}

export function clientsWhere({ memberships }: Visitor, ...anyOf: Role[]): Client[] {
  const held = memberships.filter(({ roles }) => roles.some((role) => anyOf.includes(role)));
  return held.map(({ client }) => client);
}

/** The owner of a process, if the visitor has one of these roles there. */
export function clientOfProcess(visitor: Visitor, processId: number | undefined, ...anyOf: Role[]) {
  const client = clientsWhere(visitor, ...anyOf).find(({ processes }) =>
    processes.some(({ id }) => id === processId),
  );
  if (!client) throw notFound();
  return client;
}

/** The same for what is not there and for what belongs to others, so neither can be told. */
export function notFound(): RelayError {
  return new RelayError(
    'not_found',
    'This page does not exist, or your account may not open it.',
    'Check the link, or ask the person who runs Relay for access.',
  );
}
