import {
  PASSWORD_RULE,
  type Ticket,
  changePassword,
  choosePassword,
  faultInPassword,
  findLink,
} from '../../access/index.ts';
import { type Errors, Form, Input } from '../kit/form.tsx';
import { useViewing } from '../kit/viewing.ts';
import { to } from '../paths.ts';
import type { Fields, Site } from '../site.tsx';
import { CurrentPassword, faultInCurrentPassword } from './current-password.tsx';
import { FormPage, Submit } from './form-page.tsx';
import { afterPassword } from './sign-in.tsx';

/** Choosing a password from a link, and changing it when signed in. */
export function passwordRoutes(site: Site): void {
  site.open.get('/password/:token', async ({ params }) => {
    const link = await findLink(site.database, params.token, site.clock());
    return link ? <Choose link={link} /> : [410, <DeadLink />];
  });

  site.open.post('/password/:token', async (visit) => {
    const link = await findLink(site.database, visit.params.token, site.clock());
    if (!link) return [410, <DeadLink />];
    const errors = faultInNewPassword(visit.form, link.email);
    if (errors) return [400, <Choose link={link} errors={errors} />];
    const proof = await choosePassword(site, link, visit.form.password ?? '');
    return proof ? afterPassword(site, visit, proof) : [410, <DeadLink />];
  });

  site.get('/account/password', ({ visitor }) => <Change email={visitor.session.email} />);

  site.post('/account/password', async (visit) => {
    const { session } = visit.visitor;
    const errors =
      (await faultInCurrentPassword(site, visit)) ?? faultInNewPassword(visit.form, session.email);
    if (errors) return [400, <Change email={session.email} errors={errors} />];
    await changePassword(site, session, visit.form.password ?? '');
    return to('/account', { done: 'password' });
  });
}

function faultInNewPassword({ password = '', again }: Fields, email: string): Errors | undefined {
  const fault = faultInPassword(password, email);
  if (fault) return { password: fault };
  return password === again ? undefined : { again: 'The two passwords are not the same.' };
}

function NewPassword({ email, errors }: { email: string; errors?: Errors }) {
  const common = { type: 'password', autocomplete: 'new-password', errors } as const;
  return (
    <>
      {/* Tells a password manager whose password this is. */}
      <input hidden type="email" autocomplete="username" value={email} />
      <Input name="password" label="New password" hint={PASSWORD_RULE} {...common} />
      <Input name="again" label="Type it again" {...common} />
    </>
  );
}

function Choose({ link, errors }: { link: Ticket; errors?: Errors }) {
  const title = link.kind === 'invitation' ? 'Welcome to Relay' : 'Choose a new password';
  return (
    <FormPage title={title} errors={errors}>
      <p>
        Choose the password for <strong>{link.email}</strong>.
        {link.hasPassword && ' This signs you out everywhere else.'}
      </p>
      <Form action={useViewing().path} class="card">
        <NewPassword email={link.email} errors={errors} />
        <button class="primary">Save and sign in</button>
      </Form>
    </FormPage>
  );
}

function Change({ email, errors }: { email: string; errors?: Errors }) {
  return (
    <FormPage title="Change your password" errors={errors}>
      <p>This signs you out everywhere else.</p>
      <Form action={to('/account/password')} class="card">
        <CurrentPassword errors={errors} />
        <NewPassword email={email} errors={errors} />
        <Submit label="Change password" back={to('/account')} />
      </Form>
    </FormPage>
  );
}

function DeadLink() {
  return (
    <FormPage title="This link no longer works">
      <p>It has been used, or it has expired.</p>
      <p>
        <a href={to('/sign-in')}>Sign in</a> if you have chosen a password, or{' '}
        <a href={to('/forgotten')}>ask for a new link</a>.
      </p>
    </FormPage>
  );
}
