import { mailSchema } from '../documents/index.ts';
import type { Process, Step } from './compile-process.ts';
import type { Clause } from './condition.ts';
import { FILE_PARTS, documentFieldOf } from './document-reads.ts';
import { type Field, listFields } from './field.ts';
import { type Reference, templatesIn } from './reference.ts';
import type { Mistake } from './yaml-file.ts';

type Readable = Map<string, Field>;

const [ANY_TEXT] = listFields({
  text: { type: 'text', max: 1, is_name: false, is_reference: false, optional: true },
});

const PARTS: Partial<Record<Field['type'], string[]>> = {
  mail: mailSchema.keyof().options,
  file: FILE_PARTS,
};

/** Every value that exists by the time a step starts. */
function readableBy(process: Process, reader: Step): Readable {
  const readable: Readable = new Map();
  const addText = (text: string) => ANY_TEXT && readable.set(text, ANY_TEXT);
  const addFields = (source: string, fields: Field[]) => {
    for (const field of fields) {
      readable.set(`${source}.${field.name}`, field);
      for (const part of PARTS[field.type] ?? []) addText(`${source}.${field.name}.${part}`);
    }
  };

  addText('run.key');
  addText('run.id');
  addFields('input', process.input.list);
  addFields('fields', reader.fields.list);
  for (const step of process.steps.values()) {
    if (step === reader) break;
    if (step.kind === 'write') addText(`${step.name}.id`);
    if (step.kind !== 'ai' || step.isSecondOpinion) continue;
    addFields(step.name, step.signed.list);
    if (Object.keys(step.criteria).length === 0) continue;
    addFields(step.name, listFields({ score: { type: 'number', optional: false } }));
  }
  return readable;
}

/** A reference that is misspelt would read as null in every run, so it is refused here. */
export function* checkReferences(process: Process, step: Step): Generator<Mistake> {
  const readable = readableBy(process, step);
  const at = (...path: PropertyKey[]) => ['steps', step.name, ...path];

  function* checkExists(reference: Reference, path: PropertyKey[]): Generator<Mistake> {
    if (readable.has(reference.text)) return;
    yield {
      path,
      message: `${reference.text} is not a value that ${step.name} can read.`,
      remedy: `Use one of: ${[...readable.keys()].join(', ')}.`,
    };
  }

  function* checkNotScanned(reference: Reference, path: PropertyKey[]): Generator<Mistake> {
    if (!documentFieldOf(process, reference)) return;
    yield {
      path,
      message: `${reference.text} may come from a scan, and no person would see it here.`,
      remedy: 'Have an AI step read it, and use that step’s answer.',
    };
  }

  for (const clause of step.when) {
    const path = at('when', clause.reference.text);
    const field = readable.get(clause.reference.text);
    const remedy = field && remedyForClause(clause, field);
    yield* checkExists(clause.reference, path);
    yield* checkNotScanned(clause.reference, path);
    if (remedy)
      yield { path, message: `The test of ${clause.reference.text} cannot work.`, remedy };
  }
  if (step.kind === 'ai') {
    for (const [index, reference] of step.reads.entries()) {
      yield* checkExists(reference, at('reads', index));
    }
  }
  if (step.kind !== 'write') return;
  for (const { path, references } of templatesIn(step.body)) {
    for (const reference of references) {
      yield* checkExists(reference, at('body', ...path));
      yield* checkNotScanned(reference, at('body', ...path));
      if (readable.get(reference.text)?.type !== 'mail') continue;
      yield {
        path: at('body', ...path),
        message: `${reference.text} is a whole mail.`,
        remedy: `Write one of its parts, such as ${reference.text}.subject.`,
      };
    }
  }
}

function remedyForClause(clause: Clause, field: Field): string | undefined {
  if (clause.reference.source === 'fields') {
    return 'A step’s fields arrive after its condition is decided. Make this part of the input.';
  }
  if (field.type === 'mail') return 'Test one of the mail’s parts.';
  const compares = clause.above !== undefined || clause.below !== undefined;
  if (compares && (field.type !== 'number' || field.optional)) {
    return 'Use above and below only on a number that is not optional.';
  }
  const values = [...(clause.is ?? []), ...clause.not].filter((value) => value !== null);
  if (field.type === 'passage' && values.length > 0) return 'Compare a passage only with null.';
  if (field.type === 'choice') {
    const options = Object.keys(field.options);
    const listed = values.every((value) => typeof value === 'string' && options.includes(value));
    return listed ? undefined : `Use one of: ${options.join(', ')}.`;
  }
  const type = field.type === 'number' || field.type === 'boolean' ? field.type : 'string';
  return values.every((value) => typeof value === type) ? undefined : `Compare it with a ${type}.`;
}
