import type { Process, Step } from './compile-process.ts';
import type { Field } from './field.ts';
import type { Policy } from './policy-schema.ts';
import type { Mistake } from './yaml-file.ts';

/** What a privileged client's run keeps of its input. The rest is fetched whenever it is needed. */
export function isKeptWhenPrivileged(field: Field): boolean {
  return field.type === 'text'
    ? field.is_reference
    : field.type !== 'file' && field.type !== 'mail';
}

export function* checkSource(process: Process, policy: Policy): Generator<Mistake> {
  if (process.source === undefined) {
    if (!policy.privileged) return;
    const message = 'A privileged client’s documents cannot pass through n8n, which stores them.';
    yield { path: ['process'], message, remedy: 'Give the process a source.' };
    return;
  }
  if (!Object.hasOwn(policy.sources, process.source)) {
    const message = `The policy has no source called ${process.source}.`;
    yield { path: ['source'], message, remedy: 'Add it under sources in client.yaml.' };
  }
  const documents = process.input.list.filter(({ type }) => type === 'file' || type === 'mail');
  if (documents.length !== 1 || documents[0]?.type !== 'file') {
    const message = 'Each item of a source is one file, with its record.';
    yield {
      path: ['input'],
      message,
      remedy: 'Give the input one field of type file, and no mail.',
    };
  }
}

/** Paths start inside the step. */
export function* checkPrivileged(process: Process, step: Step, policy: Policy): Generator<Mistake> {
  const isText = ({ type }: Field) => type === 'text';
  for (const { name } of step.fields.list.filter(isText)) {
    const message = `${name} would be free text from n8n, for a privileged client.`;
    yield { path: ['fields', name], message, remedy: 'Use a choice, number, date or boolean.' };
  }
  if (step.kind === 'ai') {
    for (const { name } of step.signed.list.filter(isText)) {
      const message = `${name} is free text, which could repeat privileged words and would be stored.`;
      yield {
        path: ['output', name],
        message,
        remedy: 'Use a passage, choice, number, date or boolean.',
      };
    }
  }
  if (step.kind === 'write' && policy.targets[step.target]?.kind === 'canvas') {
    const message = 'A claim would hand a privileged body to n8n.';
    yield { path: ['target'], message, remedy: 'Write to a target of kind http.' };
  }
  for (const { text, source, path } of [
    ...step.reads,
    ...step.when.map(({ reference }) => reference),
  ]) {
    const field = source === 'input' && process.input.list.find(({ name }) => name === path[0]);
    if (!field || isKeptWhenPrivileged(field) || (field.type === 'file' && !path[1])) continue;
    yield {
      path: [],
      message: `${text} is not kept for a privileged client, so it could change under a run.`,
      remedy:
        'Mark a field that names nobody with is_reference: true, and list what an AI step reads.',
    };
  }
}
