import { type Member, listMembers } from '../../access/index.ts';
import type { Client } from '../../clients/index.ts';
import { Page } from '../kit/layout.tsx';
import { to } from '../paths.ts';
import type { Site, Visit } from '../site.tsx';
import { clientsWhere, notFound } from '../visitor.ts';
import { Done } from './form-page.tsx';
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
        <h1>People at {client.policy.name}</h1>
        <Done sentences={SENTENCES} done={visit.query.done} />
        <p>
          <a href={`${peoplePath(client)}/invite`}>Invite someone</a>
        </p>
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
  if (!hasPassword) return <span class="badge">Invited</span>;
  return hasAuthenticator ? 'Password and app' : 'Password';
}

function Members({ client, members }: { client: Client; members: Member[] }) {
  return (
    <table class="stacks">
      <thead>
        <tr>
          {['Name', 'Email', 'Roles', 'Sign-in'].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {members.map((member) => (
          <tr>
            <th scope="row">
              <a href={`${peoplePath(client)}/${member.id}`}>{member.name}</a>
            </th>
            <td data-label="Email" class="quoted">
              {member.email}
            </td>
            <td data-label="Roles">{rolesInWords(member.roles)}</td>
            <td data-label="Sign-in">{signsInWith(member)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
