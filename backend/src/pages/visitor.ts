import type { Role, Session } from '../access/index.ts';
import type { Client, Directory } from '../clients/index.ts';
import { RelayError } from '../support/index.ts';

/** Someone who is signed in, with the clients that they work for. */
export interface Visitor {
  session: Session;
  memberships: { client: Client; roles: Role[] }[];
  /** Clients that require an authenticator, which this session has not passed. They open nothing. */
  locked: Client[];
}

export function membershipsOf(person: Pick<Session, 'memberships'>, directory: Directory) {
  const memberships = person.memberships.map(async ({ roles, ...stamp }) => {
    return { roles, client: await directory.client(stamp) };
  });
  return Promise.all(memberships);
}

/** The policy is read with every request, so requiring an authenticator holds at once. */
export async function visitorOf(session: Session, directory: Directory): Promise<Visitor> {
  const all = await membershipsOf(session, directory);
  const isLocked = ({ policy }: Client) => policy.require_totp && !session.passedTotp;
  return {
    session,
    memberships: all.filter(({ client }) => !isLocked(client)),
    locked: all.map(({ client }) => client).filter(isLocked),
  };
}

/** The names of the visitor's clients that require an authenticator. Empty if none does. */
export function whoRequiresTotp({ memberships, locked }: Visitor): string {
  const policies = [...memberships.map(({ client }) => client), ...locked].map(
    ({ policy }) => policy,
  );
  const names = policies.filter((policy) => policy.require_totp).map(({ name }) => name);
  return new Intl.ListFormat('en-GB').format(names);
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
