import {
  LINK_LASTS,
  countAttempt,
  emailSchema,
  findAccount,
  issueTicket,
  networkOf,
} from '../../access/index.ts';
import { type Errors, Form } from '../kit/form.tsx';
import { to } from '../paths.ts';
import type { Site } from '../site.tsx';
import { FormPage, Submit } from './form-page.tsx';
import type { Letters } from './letters.ts';
import { EmailInput } from './sign-in.tsx';

export const NOT_AN_EMAIL = 'Enter an email address, such as name@firm.example.';

export function forgottenRoutes(site: Site, letters: Letters): void {
  if (!letters) {
    site.open.get('/forgotten', () => <NoMail />);
    return;
  }

  site.open.get('/forgotten', ({ query }) => (query.done ? <Sent /> : <Forgotten />));

  site.open.post('/forgotten', async ({ form, request }) => {
    const email = emailSchema.safeParse(form.email).data;
    if (!email) return [400, <Forgotten email={form.email} errors={{ email: NOT_AN_EMAIL }} />];
    await countAttempt(site, ['resetsFromAddress', networkOf(request.ip)]);
    await countAttempt(site, ['resetsForAccount', email]);
    // Even the look-up waits, so that neither the answer nor its timing shows who has an account.
    site.afterAnswering(request, async () => {
      const account = await findAccount(site.database, email);
      if (!account) return;
      const token = await issueTicket(site.database, account.id, 'reset', site.clock());
      await letters.reset(account, token);
    });
    return to('/forgotten', { done: 'sent' });
  });
}

function Forgotten({ email, errors }: { email?: string; errors?: Errors }) {
  return (
    <FormPage title="Forgot your password?" errors={errors}>
      <p>Relay will email you a link with which to choose a new one.</p>
      <Form action={to('/forgotten')} class="card">
        <EmailInput value={email} errors={errors} />
        <Submit label="Send the link" back={to('/sign-in')} />
      </Form>
    </FormPage>
  );
}

function Sent() {
  return (
    <FormPage title="Check your email">
      <p>
        If that address has an account, a link is on its way. It works once, within{' '}
        {LINK_LASTS.reset}.
      </p>
      <a href={to('/sign-in')}>Back to sign in</a>
    </FormPage>
  );
}

function NoMail() {
  return (
    <FormPage title="Forgot your password?">
      <p>This Relay does not send email. Ask the person who runs it for a reset link.</p>
      <a href={to('/sign-in')}>Back to sign in</a>
    </FormPage>
  );
}
