import { countAttempt, emailSchema, invite, personNameSchema } from '../../access/index.ts';
import type { Client } from '../../clients/index.ts';
import { type Errors, Form, Input } from '../kit/form.tsx';
import type { Fields, Site } from '../site.tsx';
import { NOT_AN_EMAIL } from './forgotten.tsx';
import { FormPage, Submit } from './form-page.tsx';
import type { Letters } from './letters.ts';
import { operatedClient, peoplePath } from './people.tsx';
import { NO_ROLES, RoleChoice, rolesIn } from './roles.tsx';

/**
 * The link goes to the person's mailbox or nowhere. An operator who saw it could choose the
 * password, and sign as that person here and at any client that invited them later.
 */
export function inviteRoutes(site: Site, letters: Letters): void {
  site.get('/people/:client/invite', (visit) => (
    <Invite client={operatedClient(visit)} given={{ reviewer: 'on' }} />
  ));

  site.post('/people/:client/invite', async (visit) => {
    const { form, visitor, request } = visit;
    const client = operatedClient(visit);
    const name = personNameSchema.safeParse(form.name).data;
    const email = emailSchema.safeParse(form.email).data;
    const roles = rolesIn(form);
    if (!name || !email || roles.length === 0) {
      const errors = {
        ...(!name && { name: 'Enter their name, in up to 100 characters.' }),
        ...(!email && { email: NOT_AN_EMAIL }),
        ...(roles.length === 0 && { roles: NO_ROLES }),
      };
      return [400, <Invite client={client} given={form} errors={errors} />];
    }

    const by = visitor.session.personId;
    await countAttempt(site, ['invitationsByOperator', by]);
    const { person, token } = await invite(site, { name, email, roles, clientId: client.id }, by);
    if (!letters) return <NotSent client={client} why="This Relay does not send email." />;
    try {
      await letters.invitation(person, client, token);
      return peoplePath(client, 'invited');
    } catch (fault) {
      request.log.error({ fault }, 'an invitation was not sent');
      const why = 'The mail server did not take the invitation. You can send it again later.';
      return [502, <NotSent client={client} why={why} />];
    }
  });
}

function Invite({ client, given, errors }: { client: Client; given: Fields; errors?: Errors }) {
  const common = { autocomplete: 'off', errors } as const;
  return (
    <FormPage title={`Invite someone to ${client.policy.name}`} errors={errors}>
      <Form action={`${peoplePath(client)}/invite`} class="card">
        <Input
          name="name"
          label="Name"
          hint="As their decisions will show it."
          value={given.name}
          {...common}
        />
        <Input name="email" label="Email address" type="email" value={given.email} {...common} />
        <RoleChoice roles={rolesIn(given)} errors={errors} />
        <Submit label="Invite" back={peoplePath(client)} />
      </Form>
    </FormPage>
  );
}

function NotSent({ client, why }: { client: Client; why: string }) {
  return (
    <FormPage title="Added, but not told">
      <p class="notice warn">{why}</p>
      <p>
        They have their roles. If they are new to Relay, the person who runs it can make their link
        with <code>relay people invite</code>. It is never shown here, since whoever holds it can
        sign in as them.
      </p>
      <a href={peoplePath(client)}>Back to people</a>
    </FormPage>
  );
}
