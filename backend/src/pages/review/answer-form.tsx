import { type Field, type FieldFault, labelFor } from '../../clients/index.ts';
import type { JsonObject } from '../../support/index.ts';
import { type Errors, Input, type Option, Radios, TextArea } from '../kit/form.tsx';
import type { Fields } from '../site.tsx';

// An answer's form is made from the step's own fields, and checked by the same code as the model.

const controlName = ({ name }: Field) => `value-${name}`;
const LONGEST_IN_ONE_LINE = 100;

export function formFrom(fields: Field[], values: JsonObject): Fields {
  return Object.fromEntries(
    fields.map((field) => {
      const value = values[field.name] ?? null;
      return [controlName(field), typeof value === 'object' ? '' : String(value)];
    }),
  );
}

export function valuesFrom(fields: Field[], form: Fields): Record<string, unknown> {
  return Object.fromEntries(fields.map((field) => [field.name, form[controlName(field)]]));
}

export function errorsFrom(faults: FieldFault[]): Errors {
  return Object.fromEntries(
    faults.map(({ field, complaint }) => [controlName(field), `${field.label} ${complaint}.`]),
  );
}

function optionsOf(field: Field): Option[] | undefined {
  const blank = field.optional ? [{ value: '', label: 'Not given' }] : [];
  if (field.type === 'boolean') {
    return [{ value: 'true', label: 'Yes' }, { value: 'false', label: 'No' }, ...blank];
  }
  if (field.type !== 'choice') return undefined;
  const listed = Object.entries(field.options);
  return [...listed.map(([value, hint]) => ({ value, label: labelFor(value), hint })), ...blank];
}

export function AnswerControl({
  field,
  form,
  errors,
}: {
  field: Field;
  form: Fields;
  errors: Errors;
}) {
  const name = controlName(field);
  const value = form[name] ?? '';
  const options = optionsOf(field);
  const label = field.optional && !options ? `${field.label} (optional)` : field.label;
  const control = { name, label, value, errors };
  if (options) return <Radios {...control} options={options} />;
  if (field.type === 'date') return <Input {...control} type="date" />;
  if (field.type !== 'text') return <Input {...control} inputMode="decimal" />;
  if (field.max <= LONGEST_IN_ONE_LINE && !value.includes('\n')) return <Input {...control} />;
  return <TextArea {...control} rows={field.max > 500 ? 8 : 3} />;
}
