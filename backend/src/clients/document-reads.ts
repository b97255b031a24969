import type { Process, Step } from './compile-process.ts';
import type { Field } from './field.ts';
import type { Reference } from './reference.ts';

/** The parts of a file that a reference may name. Its hidden text is for people alone. */
export const FILE_PARTS = ['name', 'format', 'text'];

/** The input field whose documents' text a reference gives: a file, or a mail with attachments. */
export function documentFieldOf(process: Process, { source, path }: Reference): Field | undefined {
  const [name, part] = path;
  const field = process.input.list.find((each) => source === 'input' && each.name === name);
  const givesText =
    field?.type === 'file'
      ? (part ?? 'text') === 'text'
      : field?.type === 'mail' && part === 'documents';
  return givesText ? field : undefined;
}

export function documentFieldsReadBy(process: Process, step: Step): Field[] {
  return step.reads.flatMap((reference) => documentFieldOf(process, reference) ?? []);
}
