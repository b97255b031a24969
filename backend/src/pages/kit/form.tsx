import { type ComponentChildren, type InputHTMLAttributes, h } from 'preact';
import { useViewing } from './viewing.ts';

/** What is wrong with a form, by the name of each control. */
export type Errors = Partial<Record<string, string>>;

interface FormProps {
  action: string;
  class?: string;
  hidden?: Record<string, string | undefined>;
  children: ComponentChildren;
}

export function Form({ hidden = {}, children, ...form }: FormProps) {
  const values = Object.entries({ _csrf: useViewing().formToken, ...hidden });
  return (
    <form method="post" novalidate {...form}>
      {values.map(([name, value]) => value && <input type="hidden" name={name} value={value} />)}
      {children}
    </form>
  );
}

/** It takes the focus when the page loads, so that a screen reader starts with what went wrong. */
export function ErrorSummary({ errors }: { errors: Errors }) {
  const entries = Object.entries(errors);
  if (entries.length === 0) return null;
  return (
    <div class="notice bad" role="alert" tabindex={-1} autofocus>
      <h2>There is a problem</h2>
      <ul>
        {entries.map(([name, message]) => (
          <li>
            <a href={`#${name}`}>{message}</a>
          </li>
        ))}
      </ul>
    </div>
  );
}

export interface ControlProps {
  name: string;
  label: string;
  hint?: string;
  errors?: Errors;
  /** The key that moves to it. */
  shortcut?: string;
}

export function Notes({ name, hint, errors }: ControlProps) {
  if (!hint && !errors?.[name]) return null;
  return (
    <div id={`${name}-notes`}>
      {hint && <p class="hint">{hint}</p>}
      {errors?.[name] && <p class="error">{errors[name]}</p>}
    </div>
  );
}

export function describedBy({ name, hint, errors }: ControlProps) {
  return { 'aria-describedby': (hint ?? errors?.[name]) && `${name}-notes` };
}

function Labelled({ children, ...control }: ControlProps & { children: ComponentChildren }) {
  return (
    <div class="control">
      <label for={control.name}>{control.label}</label>
      <Notes {...control} />
      {children}
    </div>
  );
}

function attributesOf(control: ControlProps) {
  const { name, errors } = control;
  return {
    id: name,
    name,
    'aria-invalid': errors?.[name] ? true : undefined,
    'aria-keyshortcuts': control.shortcut,
    ...describedBy(control),
  };
}

type InputProps = ControlProps &
  Pick<InputHTMLAttributes, 'autocomplete' | 'inputMode' | 'autofocus'> & {
    type?: 'text' | 'email' | 'password' | 'date' | 'search';
    value?: string;
  };

export function Input({ name, label, hint, errors, shortcut, ...input }: InputProps) {
  const control = { name, label, hint, errors, shortcut };
  return (
    <Labelled {...control}>
      {/* As JSX, an input's type would have to be known here. */}
      {h('input', { ...attributesOf(control), ...input })}
    </Labelled>
  );
}

export function TextArea({
  value,
  rows,
  ...control
}: ControlProps & { value?: string; rows: number }) {
  return (
    <Labelled {...control}>
      <textarea {...attributesOf(control)} rows={rows} value={value} />
    </Labelled>
  );
}

export interface Option {
  value: string;
  label: string;
  hint?: string;
}

type ChoiceProps = ControlProps & { options: Option[]; value?: string };

export function Radios({ options, value = '', ...control }: ChoiceProps) {
  return (
    <fieldset class="control" id={control.name} {...describedBy(control)}>
      <legend>{control.label}</legend>
      <Notes {...control} />
      {options.map((option) => (
        <label class="option">
          <input
            type="radio"
            name={control.name}
            value={option.value}
            checked={option.value === value}
          />
          <span>
            {option.label}
            {option.hint && <small>{option.hint}</small>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function Select({ options, value = '', ...control }: ChoiceProps) {
  return (
    <Labelled {...control}>
      <select {...attributesOf(control)}>
        {options.map((option) => (
          <option value={option.value} selected={option.value === value}>
            {option.label}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

/** A form that is only a button. `about` tells one row's button from another's for a screen reader. */
export function ActionButton({
  about,
  children,
  ...form
}: Omit<FormProps, 'class'> & { about?: string }) {
  return (
    <Form {...form}>
      <button>
        {children}
        {about && <span class="unseen">: {about}</span>}
      </button>
    </Form>
  );
}
