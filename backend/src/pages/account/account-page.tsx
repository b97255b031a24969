import { type Login, listSessions, signOut, signOutEverywhere } from '../../access/index.ts';
import { Form } from '../kit/form.tsx';
import { Done } from '../kit/done.tsx';
import { Page } from '../kit/layout.tsx';
import { Badge, Table } from '../kit/table.tsx';
import { Relative } from '../kit/time.tsx';
import { Fact } from '../kit/values.tsx';
import { to } from '../paths.ts';
import type { Site } from '../site.tsx';
import { type Visitor, whoRequiresTotp } from '../visitor.ts';
import { rolesInWords } from './roles.tsx';

const SENTENCES = {
  password: 'Your password is changed, and you are signed out everywhere else.',
  authenticator: 'Your authenticator app is set up. Relay will ask for a code when you sign in.',
  'no-authenticator': 'Your authenticator app is removed.',
  session: 'That session is signed out.',
  sessions: 'You are signed out everywhere else.',
};

export function accountPageRoutes(site: Site): void {
  site.get('/account', async ({ visitor, query }) => {
    const logins = await listSessions(site.database, visitor.session.personId, site.clock());
    return (
      <Page title="Your account">
        <h1>Your account</h1>
        <Done sentences={SENTENCES} what={query.done} />
        <div class="beside">
          <Details visitor={visitor} />
          <Authenticator visitor={visitor} />
        </div>
        <Sessions logins={logins} current={visitor.session.idHash} />
      </Page>
    );
  });

  site.post('/account/sessions/end', async ({ visitor, form }) => {
    await signOut(site, visitor.session, form.session ?? '');
    return to('/account', { done: 'session' });
  });

  site.post('/account/sessions/end-others', async ({ visitor: { session } }) => {
    await signOutEverywhere(site, session.personId, session);
    return to('/account', { done: 'sessions' });
  });
}

function Details({ visitor: { session, memberships, locked } }: { visitor: Visitor }) {
  return (
    <section class="card">
      <h2>Details</h2>
      <dl class="facts">
        <Fact label="Name">{session.name}</Fact>
        <Fact label="Email">
          <span class="quoted">{session.email}</span>
        </Fact>
        <Fact label="Access">
          {memberships.map(({ client, roles }) => (
            <div>
              {client.policy.name} <small>{rolesInWords(roles)}</small>
            </div>
          ))}
          {locked.map(({ policy }) => (
            <div>
              {policy.name} <small>Needs an authenticator app</small>
            </div>
          ))}
        </Fact>
      </dl>
      <a href={to('/account/password')}>Change your password</a>
    </section>
  );
}

function Authenticator({ visitor }: { visitor: Visitor }) {
  const { hasAuthenticator } = visitor.session;
  const requiredBy = whoRequiresTotp(visitor);
  return (
    <section class="card">
      <h2>Authenticator app</h2>
      <p>
        {hasAuthenticator
          ? 'On. Relay asks for a code from your app each time you sign in.'
          : 'Off. With an app on your phone, a stolen password is not enough to sign in as you.'}
        {requiredBy && ` It is required by ${requiredBy}.`}
      </p>
      <div class="actions">
        <a href={to('/account/authenticator')}>
          {hasAuthenticator ? 'Replace the app' : 'Set up an app'}
        </a>
        {hasAuthenticator && !requiredBy && (
          <a href={to('/account/authenticator/remove')}>Remove the app</a>
        )}
      </div>
    </section>
  );
}

function Sessions({ logins, current }: { logins: Login[]; current: string }) {
  return (
    <>
      <h2>Where you are signed in</h2>
      <Table
        caption="Your sessions"
        rows={logins}
        columns={{
          From: ({ address }) => address ?? 'Not recorded',
          'Signed in': ({ createdAt }) => <Relative at={createdAt} />,
          'Last active': ({ idHash, seenAt }) =>
            idHash === current ? 'now' : <Relative at={seenAt} />,
          Session: ({ idHash }) =>
            idHash === current ? (
              <Badge tone="plain">This one</Badge>
            ) : (
              <Form action={to('/account/sessions/end')} hidden={{ session: idHash }}>
                <button class="link">End this session</button>
              </Form>
            ),
        }}
      />
      {logins.length > 1 && (
        <Form action={to('/account/sessions/end-others')}>
          <button>Sign out everywhere else</button>
        </Form>
      )}
    </>
  );
}
