import { z } from 'zod';
import { addMember, setPassword } from '../access/index.ts';
import { newToken } from '../support/index.ts';
import { parseGiven } from './given.ts';
import { withRelay } from './installation.ts';
import type { Given, Report } from './action.ts';

export function addPerson(given: Given): Promise<Report> {
  const { client, ...person } = parseGiven(given, {
    client: z.string(),
    email: z.string(),
    name: z.string().trim().min(1).max(100),
  });
  return withRelay(async ({ database, directory }) => {
    const clientId = (await directory.bySlug(client)).id;
    const { id, hasPassword } = await addMember(database, {
      ...person,
      clientId,
      roles: ['reviewer'],
    });
    if (hasPassword) return { json: { id }, text: 'They can now review, with their own password.' };
    const password = newToken().slice(0, 20);
    await setPassword(database, id, password);
    return { json: { id, password }, text: `Their password is ${password}` };
  });
}
