import { checkPassword, endSession, startSession } from '../../access/index.ts';
import { ErrorSummary, type Errors, Form, Input } from '../kit/form.tsx';
import { Page } from '../kit/layout.tsx';
import { localAddress, to } from '../paths.ts';
import { type Fields, SESSION_COOKIE, type Site } from '../site.tsx';

export function signInRoutes(site: Site): void {
  const { database, clock } = site;

  site.open.get('/sign-in', ({ visitor, query }) =>
    visitor ? localAddress(query.next) : <SignIn given={{ next: query.next }} errors={{}} />,
  );

  site.open.post('/sign-in', async ({ form, reply }) => {
    const personId = await checkPassword(database, form.email ?? '', form.password ?? '');
    if (!personId) {
      const errors = { email: 'The email address or the password is wrong.' };
      return [401, <SignIn given={form} errors={errors} />];
    }
    reply.setCookie(SESSION_COOKIE, await startSession(database, personId, clock()));
    return localAddress(form.next);
  });

  site.post('/sign-out', async ({ visitor, reply }) => {
    await endSession(database, visitor.session);
    reply.clearCookie(SESSION_COOKIE);
    return to('/sign-in');
  });
}

function SignIn({ given, errors }: { given: Fields; errors: Errors }) {
  return (
    <Page title="Sign in" narrow>
      <h1>Sign in</h1>
      <ErrorSummary errors={errors} />
      <Form action={to('/sign-in')} class="card" hidden={{ next: given.next }}>
        <Input
          name="email"
          label="Email address"
          type="email"
          autocomplete="username"
          value={given.email}
          errors={errors}
        />
        <Input name="password" label="Password" type="password" autocomplete="current-password" />
        <button class="primary">Sign in</button>
      </Form>
    </Page>
  );
}
