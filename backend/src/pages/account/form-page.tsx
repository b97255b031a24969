import type { ComponentChildren } from 'preact';
import { ErrorSummary, type Errors } from '../kit/form.tsx';
import { Page } from '../kit/layout.tsx';

interface FormPageProps {
  title: string;
  errors?: Errors;
  children: ComponentChildren;
}

/** A page that asks for one thing. */
export function FormPage({ title, errors = {}, children }: FormPageProps) {
  return (
    <Page title={title} narrow>
      <h1>{title}</h1>
      <ErrorSummary errors={errors} />
      {children}
    </Page>
  );
}

/** A form's button, and the way out without it. */
export function Submit({ label, back }: { label: string; back: string }) {
  return (
    <div class="actions">
      <button class="primary">{label}</button>
      <a href={back}>Cancel</a>
    </div>
  );
}
