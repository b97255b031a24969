import { type Proof, checkPassword, signOut, startLogin } from '../../access/index.ts';
import { type Errors, Form, Input } from '../kit/form.tsx';
import { localAddress, to } from '../paths.ts';
import { type Fields, SESSION_COOKIE, type Site, type Visit } from '../site.tsx';
import { membershipsOf } from '../visitor.ts';
import { Done } from '../kit/done.tsx';
import { FormPage } from './form-page.tsx';

export const HALF_LOGIN_COOKIE = 'relay_half_login';

export function signInRoutes(site: Site): void {
  site.open.get('/sign-in', ({ visitor, query }) =>
    visitor ? localAddress(query.next) : <SignIn given={{ next: query.next }} done={query.done} />,
  );

  site.open.post('/sign-in', async (visit) => {
    const { email = '', password = '' } = visit.form;
    const proof = await checkPassword(site, { email, password, address: visit.request.ip });
    if (proof) return afterPassword(site, visit, proof);
    const errors = { email: 'The email address or the password is wrong.' };
    return [401, <SignIn given={visit.form} errors={errors} />];
  });

  site.post('/sign-out', async ({ visitor: { session }, reply }) => {
    await signOut(site, session, session.idHash);
    reply.clearCookie(SESSION_COOKIE);
    return to('/sign-in', { done: 'signed-out' });
  });
}

/** Signs the person in, or sends them on to give a code. Gives the address to go to. */
export async function afterPassword(site: Site, visit: Visit<unknown>, proof: Proof) {
  const { request, reply, form } = visit;
  const memberships = await membershipsOf(proof.account, site.directory);
  const needsCode =
    proof.account.hasAuthenticator || memberships.some(({ client }) => client.policy.require_totp);
  const token = await startLogin(site, proof, { address: request.ip, needsCode });
  if (!token) return START_AGAIN;
  reply.setCookie(needsCode ? HALF_LOGIN_COOKIE : SESSION_COOKIE, token);
  return needsCode ? to('/sign-in/code', { next: form.next }) : localAddress(form.next);
}

export const START_AGAIN = to('/sign-in', { done: 'expired' });

const SENTENCES = {
  'signed-out': 'You have signed out.',
  expired: 'That sign-in has expired. Start again.',
};

function SignIn({ given, errors, done }: { given: Fields; errors?: Errors; done?: string }) {
  return (
    <FormPage title="Sign in" errors={errors}>
      <Done sentences={SENTENCES} what={done} />
      <Form action={to('/sign-in')} class="card" hidden={{ next: given.next }}>
        <EmailInput value={given.email} errors={errors} />
        <Input name="password" label="Password" type="password" autocomplete="current-password" />
        <div class="actions">
          <button class="primary">Sign in</button>
          <a href={to('/forgotten')}>Forgot your password?</a>
        </div>
      </Form>
    </FormPage>
  );
}

export function EmailInput(state: { value?: string; errors?: Errors }) {
  return (
    <Input name="email" label="Email address" type="email" autocomplete="username" {...state} />
  );
}
