import { type Field, type FieldFault, labelFor } from '../../clients/index.ts';
import type { JsonObject } from '../../support/index.ts';
import { type Errors, Input, type Option, Radios, TextArea } from '../kit/form.tsx';
import { inWords } from '../kit/values.tsx';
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
    faults.map(({ field, complaint }) => {
      const where = field.section ? `${field.section}: ` : '';
      return [controlName(field), `${where}${field.label} ${complaint}.`];
    }),
  );
}

interface AnswerProps {
  form: Fields;
  errors: Errors;
  /** The answer as it stands, whose passages are highlighted in the source. */
  shown: JsonObject;
  secondOpinion: JsonObject | null | undefined;
}

export function AnswerControls({ fields, ...props }: AnswerProps & { fields: Field[] }) {
  // What departs from the playbook is what a reader most needs, so it comes first.
  const flags = fields.filter(({ isFlag }) => isFlag);
  const rest = flags.length > 0 ? 'Terms' : undefined;
  const sections = [
    ...Map.groupBy(new Set([...flags, ...fields]), ({ section }) => section ?? rest),
  ];
  return (
    <>
      {sections.map(([section, members]) => {
        const controls = members.map((field) => <FoldedIfUnflagged field={field} {...props} />);
        return section === undefined ? (
          controls
        ) : (
          <fieldset class="section">
            <legend>{section}</legend>
            {controls}
          </fieldset>
        );
      })}
    </>
  );
}

/** A rule of the playbook that nothing departs from takes one line until it is opened. */
function FoldedIfUnflagged(props: AnswerProps & { field: Field }) {
  const { field, form } = props;
  if (!field.isFlag || form[controlName(field)]) return <AnswerControl {...props} />;
  return (
    <details>
      <summary>Not flagged: {field.label}</summary>
      <AnswerControl {...props} />
    </details>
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

function AnswerControl({
  field,
  form,
  errors,
  shown,
  secondOpinion,
}: AnswerProps & { field: Field }) {
  const name = controlName(field);
  const value = form[name] ?? '';
  const options = optionsOf(field);
  const label =
    field.optional && !options && !field.isFlag ? `${field.label} (optional)` : field.label;
  const control = { name, label, value, errors };
  if (options) {
    const other = secondOpinion?.[field.name];
    const differs = other !== undefined && other !== shown[field.name];
    const hint = [
      field.section && field.description,
      differs && `The second model said: ${inWords(field, other)}.`,
    ];
    return (
      <Radios {...control} options={options} hint={hint.filter(Boolean).join(' ') || undefined} />
    );
  }
  if (field.type === 'passage') {
    return (
      <div class={field.isFlag && value ? 'passage flag' : 'passage'}>
        <TextArea
          {...control}
          value={value.replace(/\s+/g, ' ')}
          hint={field.isFlag ? field.description : undefined}
          rows={value.length > 80 ? 3 : 1}
        />
        <p class="actions">
          {shown[field.name] && (
            <a href={`#passage-${field.name}`}>
              Show<span class="unseen"> {label}</span> in place
            </a>
          )}
          <button type="button" class="link" data-selection-into={name} hidden>
            Use selected text<span class="unseen"> for {label}</span>
          </button>
        </p>
      </div>
    );
  }
  if (field.type === 'date') {
    // A browser may put the month first, so the date is also given in words.
    return (
      <Input
        {...control}
        type="date"
        hint={`In the answer: ${inWords(field, shown[field.name])}`}
      />
    );
  }
  if (field.type !== 'text') return <Input {...control} inputMode="decimal" />;
  if (field.max <= LONGEST_IN_ONE_LINE && !value.includes('\n')) return <Input {...control} />;
  return <TextArea {...control} rows={field.max > 500 ? 8 : 3} />;
}
