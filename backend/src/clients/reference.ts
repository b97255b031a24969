import { z } from 'zod';
import { type Json, isJsonObject } from '../support/index.ts';

/** `input.mail.from`: the source is `input`, `fields`, `run` or the name of an earlier step. */
export interface Reference {
  text: string;
  source: string;
  path: string[];
}

export const referenceSchema = z
  .string()
  .regex(/^\w+(\.\w+)*$/, 'Name a value, such as input.mail.subject or classify.category.');

export function parseReference(text: string): Reference {
  const [source = '', ...path] = text.split('.');
  return { text, source, path };
}

/** `Re: {{ input.mail.subject }}` as its fixed text and its references, in order. */
export function parseTemplate(template: string): (string | Reference)[] {
  return template
    .split(/\{\{([^{}]*)\}\}/)
    .map((piece, index) => (index % 2 === 0 ? piece : parseReference(piece.trim())))
    .filter((piece) => piece !== '');
}

export interface BodyTemplate {
  path: (string | number)[];
  /** The name that the target declares for it: the path without list positions. */
  field: string;
  pieces: (string | Reference)[];
  references: Reference[];
}

/** Rebuilds a body with each text that holds a reference replaced. */
export function mapTemplates(
  body: Json,
  replace: (template: BodyTemplate) => Json,
  path: (string | number)[] = [],
): Json {
  if (Array.isArray(body)) {
    return body.map((item, index) => mapTemplates(item, replace, [...path, index]));
  }
  if (isJsonObject(body)) {
    return Object.fromEntries(
      Object.entries(body).map(([key, item]) => [key, mapTemplates(item, replace, [...path, key])]),
    );
  }
  if (typeof body !== 'string') return body;
  const pieces = parseTemplate(body);
  const references = pieces.filter((piece) => typeof piece !== 'string');
  if (references.length === 0) return body;
  const field = path.filter((part) => typeof part === 'string').join('.');
  return replace({ path, field, pieces, references });
}

export function templatesIn(body: Json): BodyTemplate[] {
  const templates: BodyTemplate[] = [];
  mapTemplates(body, (template) => templates.push(template));
  return templates;
}
