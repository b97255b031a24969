import { encode } from 'uqr';
import type { Enrolment } from '../../access/index.ts';
import { type Errors, Input } from '../kit/form.tsx';

export const WRONG_CODE =
  'That code is wrong or has been used. Enter the next one that the app shows.';

export function CodeInput({ errors, autofocus }: { errors?: Errors; autofocus?: boolean }) {
  return (
    <Input
      name="code"
      label="Code"
      hint="The six digits that your authenticator app shows for Relay."
      inputMode="numeric"
      autocomplete="one-time-code"
      autofocus={autofocus}
      errors={errors}
    />
  );
}

/** The part of a form that puts a secret into an app and asks for a code from it. */
export function EnrolmentFields({ enrolment, errors }: { enrolment: Enrolment; errors?: Errors }) {
  return (
    <>
      <input type="hidden" name="enrolment" value={enrolment.sealed} />
      <p>Scan this with an authenticator app on your phone.</p>
      <p>
        <QrCode text={enrolment.uri} />
      </p>
      <p>
        Or <a href={enrolment.uri}>open the app on this device</a>, or type this key into it:
      </p>
      <p>
        <code translate={false}>{enrolment.key.replace(/.{4}(?!$)/g, '$& ')}</code>
      </p>
      <CodeInput errors={errors} />
    </>
  );
}

/** Black on white in dark mode too, since some scanners read nothing else. */
function QrCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg
      role="img"
      aria-label="QR code that holds the key below"
      viewBox={`0 0 ${size} ${size}`}
      width="208"
      height="208"
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" />
    </svg>
  );
}
