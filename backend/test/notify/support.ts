import { glob, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { addMember } from '../../src/access/index.ts';
import { DAY, packageFile } from '../../src/support/index.ts';
import { startNotifications } from '../support/notifications.ts';

/** Applies an example client with some of its policy and steps changed. */
export async function configure(relay, example, { notify = {}, signOff, write } = {}) {
  const cwd = packageFile('..', 'workflows', example.slug);
  const files = {};
  for await (const path of glob(['client.yaml', 'processes/*', 'prompts/*'], { cwd })) {
    files[path] = await readFile(join(cwd, path), 'utf8');
    if (!path.endsWith('.yaml')) continue;
    const definition = parse(files[path]);
    if (definition.client) definition.notify = notify;
    if (definition.process === example.process) {
      Object.assign(definition.steps[example.signOff], { due_hours: 48 }, signOff);
      Object.assign(definition.steps[example.write], { announce: false }, write);
    }
    files[path] = stringify(definition);
  }
  return relay.apply(files);
}

const STAFF = { ann: 'reviewer', bob: 'reviewer', olive: 'operator', vic: 'viewer' };

/** A client with its staff, and nothing left to tell from earlier tests. */
export async function prepare(relay, example, changes, settings) {
  await configure(relay, example, changes);
  const { id: clientId } = await relay.owner.directory.bySlug(example.slug);
  const at = (name) => `${name}@${example.slug}.example`;
  for (const [name, role] of Object.entries(STAFF)) {
    await addMember(relay.owner.database, { email: at(name), name, clientId, roles: [role] });
  }
  const post = await startNotifications(relay, settings);
  await relay.sql(`delete from notices; delete from pgboss.job where name = 'notifications'`);
  relay.advance(DAY);
  return { ...post, at };
}

/** Who got what, without the client's name. */
export const headlines = (mails) =>
  mails.map(({ to, subject }) => `${to.split('@')[0]}: ${subject.split(': ').at(-1)}`);
