import {
  type Enrolment,
  changeAuthenticator,
  confirmEnrolment,
  enrolmentFor,
} from '../../access/index.ts';
import { RelayError } from '../../support/index.ts';
import { type Errors, Form } from '../kit/form.tsx';
import { to } from '../paths.ts';
import type { Site, Visit } from '../site.tsx';
import { type Visitor, whoRequiresTotp } from '../visitor.ts';
import { CurrentPassword, faultInCurrentPassword } from './current-password.tsx';
import { EnrolmentFields, WRONG_CODE } from './enrolment.tsx';
import { FormPage, Submit } from './form-page.tsx';

/** Setting up, replacing and removing an authenticator when signed in. */
export function authenticatorRoutes(site: Site): void {
  function enrolmentOf({ visitor, form }: Visit) {
    const { personId, email } = requirePassed(visitor);
    return enrolmentFor(site, { id: personId, email }, form.enrolment);
  }

  site.get('/account/authenticator', (visit) => (
    <SetUp visitor={visit.visitor} enrolment={enrolmentOf(visit)} />
  ));

  site.post('/account/authenticator', async (visit) => {
    const { visitor, form } = visit;
    const enrolment = enrolmentOf(visit);
    const confirmed = confirmEnrolment(site, visitor.session.personId, enrolment, form.code ?? '');
    const errors = confirmed ? await faultInCurrentPassword(site, visit) : { code: WRONG_CODE };
    if (errors) return [400, <SetUp visitor={visitor} enrolment={enrolment} errors={errors} />];
    await changeAuthenticator(site, visitor.session, confirmed);
    return to('/account', { done: 'authenticator' });
  });

  site.get('/account/authenticator/remove', ({ visitor }) => {
    requireRemovable(visitor);
    return <Remove />;
  });

  site.post('/account/authenticator/remove', async (visit) => {
    requireRemovable(visit.visitor);
    const errors = await faultInCurrentPassword(site, visit);
    if (errors) return [400, <Remove errors={errors} />];
    await changeAuthenticator(site, visit.visitor.session, undefined);
    return to('/account', { done: 'no-authenticator' });
  });
}

/** Only a login that passed the authenticator may change it. */
function requirePassed({ session }: Visitor) {
  if (session.passedTotp || !session.hasAuthenticator) return session;
  throw new RelayError(
    'code_needed',
    'You signed in without a code from your authenticator app.',
    'Sign out, and sign in again.',
  );
}

function requireRemovable(visitor: Visitor): void {
  requirePassed(visitor);
  const names = whoRequiresTotp(visitor);
  if (!names) return;
  throw new RelayError(
    'authenticator_required',
    `An authenticator app is required by ${names}.`,
    'To move to a new phone, choose Replace on your account page.',
  );
}

interface SetUpProps {
  visitor: Visitor;
  enrolment: Enrolment;
  errors?: Errors;
}

function SetUp({ visitor, enrolment, errors }: SetUpProps) {
  const replacing = visitor.session.hasAuthenticator;
  const title = replacing ? 'Replace your authenticator app' : 'Set up an authenticator app';
  return (
    <FormPage title={title} errors={errors}>
      {visitor.locked.length > 0 && (
        <p class="notice warn">You need one to open the work of {whoRequiresTotp(visitor)}.</p>
      )}
      {replacing && <p>The old app’s codes stop working when you save.</p>}
      <Form action={to('/account/authenticator')} class="card">
        <EnrolmentFields enrolment={enrolment} errors={errors} />
        <CurrentPassword errors={errors} />
        <Submit label="Save" back={to('/account')} />
      </Form>
    </FormPage>
  );
}

function Remove({ errors }: { errors?: Errors }) {
  return (
    <FormPage title="Remove your authenticator app" errors={errors}>
      <p>Your password alone will then be enough to sign in as you.</p>
      <Form action={to('/account/authenticator/remove')} class="card">
        <CurrentPassword errors={errors} />
        <Submit label="Remove the app" back={to('/account')} />
      </Form>
    </FormPage>
  );
}
