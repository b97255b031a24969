import {
  type Enrolment,
  type Ticket,
  confirmEnrolment,
  enrolmentFor,
  findHalfLogin,
  finishWithCode,
  finishWithNewAuthenticator,
} from '../../access/index.ts';
import { type Errors, Form } from '../kit/form.tsx';
import { localAddress, to } from '../paths.ts';
import { SESSION_COOKIE, type Site, type Visit } from '../site.tsx';
import { CodeInput, EnrolmentFields, WRONG_CODE } from './enrolment.tsx';
import { FormPage, Submit } from './form-page.tsx';
import { HALF_LOGIN_COOKIE, START_AGAIN } from './sign-in.tsx';

/** After the password: a code, from an authenticator that may first have to be set up. */
export function secondStepRoutes(site: Site): void {
  const loginOf = ({ request }: Visit<unknown>) =>
    findHalfLogin(site.database, request.cookies[HALF_LOGIN_COOKIE], site.clock());
  const enrolmentOf = (login: Ticket, carried?: string) =>
    login.hasAuthenticator ? undefined : enrolmentFor(site, login, carried);

  function finish(login: Ticket, enrolment: Enrolment | undefined, code: string, address: string) {
    if (!enrolment) return finishWithCode(site, login, code, address);
    const authenticator = confirmEnrolment(site, login.id, enrolment, code);
    return authenticator && finishWithNewAuthenticator(site, login, authenticator, address);
  }

  site.open.get('/sign-in/code', async (visit) => {
    const login = await loginOf(visit);
    if (!login) return START_AGAIN;
    return <SecondStep enrolment={enrolmentOf(login)} next={visit.query.next} />;
  });

  site.open.post('/sign-in/code', async (visit) => {
    const { form, request, reply } = visit;
    const login = await loginOf(visit);
    if (!login) return START_AGAIN;
    const enrolment = enrolmentOf(login, form.enrolment);
    const token = await finish(login, enrolment, form.code ?? '', request.ip);
    if (!token) {
      const errors = { code: WRONG_CODE };
      return [401, <SecondStep enrolment={enrolment} next={form.next} errors={errors} />];
    }
    reply.clearCookie(HALF_LOGIN_COOKIE).setCookie(SESSION_COOKIE, token);
    return localAddress(form.next);
  });
}

interface SecondStepProps {
  enrolment: Enrolment | undefined;
  next: string | undefined;
  errors?: Errors;
}

function SecondStep({ enrolment, next, errors }: SecondStepProps) {
  return (
    <FormPage title={enrolment ? 'Set up an authenticator app' : 'Enter your code'} errors={errors}>
      {enrolment && <p>Your organisation asks for a code from an app each time you sign in.</p>}
      <Form action={to('/sign-in/code')} class="card" hidden={{ next }}>
        {enrolment ? (
          <EnrolmentFields enrolment={enrolment} errors={errors} />
        ) : (
          <CodeInput errors={errors} autofocus={!errors} />
        )}
        <Submit label="Sign in" back={to('/sign-in')} />
      </Form>
      {!enrolment && (
        <p class="hint">Lost your phone? Ask the person who runs Relay to reset your account.</p>
      )}
    </FormPage>
  );
}
