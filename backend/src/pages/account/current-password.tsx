import { checkPassword } from '../../access/index.ts';
import { type Errors, Input } from '../kit/form.tsx';
import type { Site, Visit } from '../site.tsx';

/** An unattended screen must not be enough to take an account over, so changes ask again. */
export async function faultInCurrentPassword(site: Site, { visitor, form, request }: Visit) {
  const guess = { email: visitor.session.email, password: form.current ?? '', address: request.ip };
  if (await checkPassword(site, guess)) return undefined;
  return { current: 'That is not your current password.' };
}

export function CurrentPassword({ errors }: { errors?: Errors }) {
  return (
    <Input
      name="current"
      label="Current password"
      type="password"
      autocomplete="current-password"
      errors={errors}
    />
  );
}
