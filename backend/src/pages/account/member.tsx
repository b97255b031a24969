import { type Member, type Role, listMembers, setRoles } from '../../access/index.ts';
import type { Client } from '../../clients/index.ts';
import { RelayError } from '../../support/index.ts';
import { type Errors, Form } from '../kit/form.tsx';
import type { Site, Visit } from '../site.tsx';
import { notFound } from '../visitor.ts';
import { FormPage, Submit } from './form-page.tsx';
import { operatedClient, peoplePath } from './people.tsx';
import { NO_ROLES, RoleChoice, rolesIn } from './roles.tsx';

const KEEP_OPERATOR = 'You cannot take away your own operator role.';

interface Subject {
  client: Client;
  member: Member;
  isSelf: boolean;
}

/** One person's roles at one client. Their password and authenticator are not an operator's to touch. */
export function memberRoutes(site: Site): void {
  async function subjectOf(visit: Visit): Promise<Subject> {
    const client = operatedClient(visit);
    const members = await listMembers(site.database, client.id);
    const member = members.find(({ id }) => id === visit.params.person);
    if (!member) throw notFound();
    return { client, member, isSelf: member.id === visit.visitor.session.personId };
  }

  site.get('/people/:client/:person', async (visit) => {
    const subject = await subjectOf(visit);
    return <MemberPage {...subject} roles={subject.member.roles} />;
  });

  site.post('/people/:client/:person', async (visit) => {
    const subject = await subjectOf(visit);
    const roles = rolesIn(visit.form);
    const fault = faultInRoles(subject, roles);
    if (fault) return [400, <MemberPage {...subject} roles={roles} errors={{ roles: fault }} />];
    await setRoles(site, subject.member, roles, visit.visitor.session.personId);
    return peoplePath(subject.client, 'roles');
  });

  site.post('/people/:client/:person/remove', async (visit) => {
    const { client, member, isSelf } = await subjectOf(visit);
    if (isSelf) throw new RelayError('own_access', KEEP_OPERATOR, 'Ask another operator.');
    await setRoles(site, member, [], visit.visitor.session.personId);
    return peoplePath(client, 'removed');
  });
}

function faultInRoles({ isSelf }: Subject, roles: Role[]): string | undefined {
  if (isSelf && !roles.includes('operator')) return KEEP_OPERATOR;
  return roles.length === 0 ? NO_ROLES : undefined;
}

function MemberPage(props: Subject & { roles: Role[]; errors?: Errors }) {
  const { client, member, isSelf, roles, errors } = props;
  const { name, email } = member;
  const path = `${peoplePath(client)}/${member.id}`;
  const held = Object.fromEntries(member.roles.map((role) => [role, 'on']));
  return (
    <FormPage title={`Access to ${client.policy.name}`} errors={errors}>
      <Form action={path} class="card">
        <h2>
          {name} <small>{email}</small>
        </h2>
        <RoleChoice roles={roles} errors={errors} />
        <Submit label="Save roles" back={peoplePath(client)} />
      </Form>
      {!member.hasPassword && (
        <Form
          action={`${peoplePath(client)}/invite`}
          class="card"
          hidden={{ name, email, ...held }}
        >
          <h2>Invitation</h2>
          <p>They have not chosen a password yet.</p>
          <button>Send the invitation again</button>
        </Form>
      )}
      {!isSelf && (
        <Form action={`${path}/remove`} class="card">
          <h2>Remove</h2>
          <p>They lose access at once. Their past decisions keep their name.</p>
          <button>Remove their access</button>
        </Form>
      )}
    </FormPage>
  );
}
