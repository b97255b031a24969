import { z } from 'zod';
import { type Json, isJsonObject } from '../support/index.ts';
import type { Process, WriteStep } from './compile-process.ts';
import type { Policy } from './policy-schema.ts';
import type { ProcessDefinition } from './process-schema.ts';
import { parseTemplate } from './reference.ts';
import { formatSchema } from './target-schema.ts';
import type { Mistake } from './yaml-file.ts';

export const footerSchema = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .refine((text) => !/\{\{|\}\}/.test(text), 'A footer is fixed text, and holds no {{ values }}.')
  .describe('Ends every message to a person.');

/** A version keeps these, so that a new footer cannot change a body that is being resent. */
export const messageTermsSchema = z.object({
  to: z.string(),
  footer: z.object({ field: z.string(), format: formatSchema, text: z.string() }).optional(),
});
export type MessageTerms = z.infer<typeof messageTermsSchema>;

export const FOOTER_GAP = '\n\n';

/** By step, for each write whose target sends to a person. */
export function messageTermsOf({ steps }: ProcessDefinition, policy: Policy) {
  const terms: Record<string, MessageTerms> = {};
  for (const [name, step] of Object.entries(steps)) {
    const target = step.kind === 'write' ? policy.targets[step.target] : undefined;
    if (!target?.message) continue;
    const { to, footer_in: field } = target.message;
    const [format, text] = [target.fields[field], policy.message_footer];
    terms[name] = { to, ...(format && text && { footer: { field, format, text } }) };
  }
  return terms;
}

/** The field with a write's recipient. Marking a target also reaches runs that are already open. */
export function addressFieldOf(policy: Policy, step: WriteStep): string | undefined {
  return (step.message ?? policy.targets[step.target]?.message)?.to;
}

/** Rebuilds a body with each text of one field changed. As in `fields`, lists are passed through. */
export function mapField(body: Json, field: string, change: (text: string) => string): Json {
  function visit(value: Json, path: string[]): Json {
    if (Array.isArray(value)) return value.map((item) => visit(item, path));
    if (isJsonObject(value)) {
      const entries = Object.entries(value);
      return Object.fromEntries(entries.map(([key, item]) => [key, visit(item, [...path, key])]));
    }
    return typeof value === 'string' && path.join('.') === field ? change(value) : value;
  }
  return visit(body, []);
}

export function textsAt(body: Json, field: string): string[] {
  const texts: string[] = [];
  mapField(body, field, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

/** Paths start at the policy. */
export function* checkMessageTargets({ targets }: Policy): Generator<Mistake> {
  for (const [name, { message, fields }] of Object.entries(targets)) {
    if (!message) continue;
    const path = ['targets', name, 'message'];
    if (fields[message.to]?.as !== 'email') {
      yield {
        path: [...path, 'to'],
        message: `${message.to} is not a mail address among the target’s fields.`,
        remedy: 'Name a field that has as: email.',
      };
    }
    if (!['text', 'html', 'line'].includes(fields[message.footer_in]?.as ?? '')) {
      yield {
        path: [...path, 'footer_in'],
        message: `${message.footer_in} is not text among the target’s fields.`,
        remedy: 'Name a field that has as: text, html or line.',
      };
    }
  }
}

/** Paths start inside the step. */
export function* checkMessage({ aboutPerson }: Process, step: WriteStep): Generator<Mistake> {
  if (!step.message) return;
  const { to, footer } = step.message;
  for (const field of footer ? [to, footer.field] : [to]) {
    if (textsAt(step.body, field).length > 0) continue;
    const message = `${step.name} is a message, and its body has no ${field}.`;
    yield { path: ['body'], message, remedy: `Add ${field} to the body.` };
  }
  if (!footer) {
    if (!aboutPerson) return;
    yield {
      path: [],
      message: `${step.name} tells a person of a decision about them, and the policy has no footer.`,
      remedy: 'Add message_footer to client.yaml: say how it was decided, and how to contest it.',
    };
    return;
  }
  const room = footer.format.max - FOOTER_GAP.length - footer.text.length;
  const fixedPart = (text: string) =>
    parseTemplate(text)
      .filter((piece) => typeof piece === 'string')
      .join('');
  if (textsAt(step.body, footer.field).some((text) => fixedPart(text).length > room)) {
    yield {
      path: ['body'],
      message: `With its footer, ${footer.field} is longer than ${footer.format.max} characters.`,
      remedy: 'Shorten the text or the footer, or raise the field’s max in client.yaml.',
    };
  }
}
