import { type Member, listMembers } from '../../access/index.ts';
import type { Client } from '../../clients/index.ts';
import { Done } from '../kit/done.tsx';
import { Page } from '../kit/layout.tsx';
import { Badge, Table } from '../kit/table.tsx';
import { to } from '../paths.ts';
import type { Site, Visit } from '../site.tsx';
import { clientsWhere, notFound } from '../visitor.ts';
import { rolesInWords } from './roles.tsx';

const SENTENCES = {
  invited: 'The invitation is on its way to their mailbox.',
  roles: 'Their roles are changed.',
  removed: 'They no longer have access.',
};

/** The client that the address names, or the first, among those that the visitor operates. */
export function operatedClient({ visitor, params }: Visit): Client {
  const client = clientsWhere(visitor, 'operator').find(
    ({ slug }) => params.client === undefined || slug === params.client,
  );
  if (!client) throw notFound();
  return client;
}

export function peoplePath({ slug }: Client, done?: keyof typeof SENTENCES): string {
  return to(`/people/${slug}`, { done });
}

export function peopleRoutes(site: Site): void {
  site.get('/people', (visit) => peoplePath(operatedClient(visit)));

  site.get('/people/:client', async (visit) => {
    const client = operatedClient(visit);
    const others = clientsWhere(visit.visitor, 'operator').filter(({ id }) => id !== client.id);
    const members = await listMembers(site.database, client.id);
    return (
      <Page title="People">
        <div class="heading">
          <h1>People at {client.policy.name}</h1>
          <a class="button primary" href={`${peoplePath(client)}/invite`}>
            Invite someone
          </a>
        </div>
        <Done sentences={SENTENCES} what={visit.query.done} />
        <Members client={client} members={members} />
        {others.length > 0 && (
          <nav aria-labelledby="other-clients">
            <h2 id="other-clients">Your other clients</h2>
            <div class="actions">
              {others.map((other) => (
                <a href={peoplePath(other)}>{other.policy.name}</a>
              ))}
            </div>
          </nav>
        )}
      </Page>
    );
  });
}

function signsInWith({ hasPassword, hasAuthenticator }: Member) {
  if (!hasPassword) return <Badge tone="plain">Invited</Badge>;
  return hasAuthenticator ? 'Password and app' : 'Password';
}

function Members({ client, members }: { client: Client; members: Member[] }) {
  return (
    <Table
      caption="People"
      rows={members}
      columns={{
        Name: ({ id, name }) => <a href={`${peoplePath(client)}/${id}`}>{name}</a>,
        Email: ({ email }) => <span class="quoted">{email}</span>,
        Roles: ({ roles }) => rolesInWords(roles),
        'Sign-in': signsInWith,
      }}
    />
  );
}
