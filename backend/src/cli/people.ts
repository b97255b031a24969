import { z } from 'zod';
import {
  LINK_LASTS,
  type LinkKind,
  emailSchema,
  findAccount,
  invite,
  listMembers,
  personNameSchema,
  resetAccount,
  roleSchema,
  setRoles,
  signOutEverywhere,
} from '../access/index.ts';
import type { Relay } from '../app.ts';
import { passwordLink } from '../pages/index.ts';
import { RelayError } from '../support/index.ts';
import type { Given, Report } from './action.ts';
import { listOf, parseGiven } from './given.ts';
import { withRelay } from './installation.ts';

function unknownPerson(): never {
  throw new RelayError(
    'unknown_person',
    'Nobody with that address has access.',
    'Take the address from relay people list.',
  );
}

function linkReport({ settings }: Relay, id: string, kind: LinkKind, token: string): Report {
  const link = passwordLink(settings, token);
  const advice = `Give this link to them alone. It works once, within ${LINK_LASTS[kind]}.`;
  return { json: { id, link }, text: `${link}\n${advice}` };
}

export function invitePerson(given: Given): Promise<Report> {
  const { client, ...member } = parseGiven(given, {
    client: z.string(),
    email: emailSchema,
    name: personNameSchema,
    roles: listOf(roleSchema),
  });
  return withRelay(async (relay) => {
    const clientId = (await relay.directory.bySlug(client)).id;
    const { person, token } = await invite(relay, { ...member, clientId }, null);
    if (token) return linkReport(relay, person.id, 'invitation', token);
    const text = 'They have these roles now, and sign in with the password that they have.';
    return { json: { id: person.id, link: null }, text };
  });
}

export function listPeople(given: Given): Promise<Report> {
  const { client } = parseGiven(given, { client: z.string() });
  return withRelay(async ({ database, directory }) => {
    const people = await listMembers(database, (await directory.bySlug(client)).id);
    const lines = people.map(({ email, name, roles, hasPassword }) =>
      [hasPassword ? 'active ' : 'invited', email, roles.join(), name].join('  '),
    );
    return { json: { people }, text: lines.join('\n') || 'Nobody has been invited yet.' };
  });
}

export function removePerson(given: Given): Promise<Report> {
  const { client, email } = parseGiven(given, { client: z.string(), email: emailSchema });
  return withRelay(async (relay) => {
    const members = await listMembers(relay.database, (await relay.directory.bySlug(client)).id);
    const member = members.find((each) => each.email === email) ?? unknownPerson();
    await setRoles(relay, member, [], null);
    return { json: { removed: member.id }, text: 'They no longer have access to this client.' };
  });
}

export function resetPerson(given: Given): Promise<Report> {
  const { email, authenticator } = parseGiven(given, {
    email: emailSchema,
    authenticator: z.boolean().default(false),
  });
  return withRelay(async (relay) => {
    const person = (await findAccount(relay.database, email)) ?? unknownPerson();
    return linkReport(relay, person.id, 'reset', await resetAccount(relay, person, authenticator));
  });
}

export function signOutPerson(given: Given): Promise<Report> {
  const { email } = parseGiven(given, { email: emailSchema });
  return withRelay(async (relay) => {
    const { id } = (await findAccount(relay.database, email)) ?? unknownPerson();
    await signOutEverywhere(relay, id);
    return { json: { signedOut: id }, text: 'They are signed out everywhere.' };
  });
}
