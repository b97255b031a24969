import { z } from 'zod';
import {
  type BodyTemplate,
  FOOTER_GAP,
  type Format,
  type Reference,
  type WriteStep,
  mapField,
  mapTemplates,
} from '../clients/index.ts';
import {
  type Json,
  type JsonObject,
  type Problem,
  jsonObjectSchema,
  problem,
} from '../support/index.ts';
import { defuseFormula, escapeFor, escapeToFit } from './escape.ts';

export type Built = { ok: true; body: JsonObject } | { ok: false; reason: Problem };

const address = z.email({ pattern: z.regexes.unicodeEmail }).regex(/^[^,;<>()]+$/);

/** The same values always give the same body, which a resend under one key depends on. */
export function buildBody(step: WriteStep, read: (reference: Reference) => Json): Built {
  let reason: Problem | undefined;
  const body = mapTemplates(withFooter(step), (template) => {
    const format = step.formats[template.field] ?? { as: 'exact', max: 0 };
    const value = fill(template, format, read);
    if (value !== undefined) return value;
    const expected = format.as === 'email' ? 'one mail address' : 'one line';
    reason ??= problem(
      'unfit_value',
      `${template.field} must be ${expected} of at most ${format.max} characters.`,
      'Nothing was sent. Enter this record by hand.',
    );
    return null;
  });
  return reason ? { ok: false, reason } : { ok: true, body: jsonObjectSchema.parse(body) };
}

/** The footer joins the template's fixed text, so a length limit cuts values and never it. */
function withFooter({ body, message }: WriteStep): Json {
  if (!message?.footer) return body;
  const { field, format, text } = message.footer;
  return mapField(body, field, (template) => template + escapeFor(format, FOOTER_GAP + text));
}

function toText(value: Json): string {
  if (Array.isArray(value)) return value.map(toText).join(', ');
  return typeof value === 'object' ? '' : String(value);
}

/** Undefined when the value would have to be altered, and an altered one would be wrong. */
function fill(
  { pieces }: BodyTemplate,
  format: Format,
  read: (reference: Reference) => Json,
): Json | undefined {
  const filled = pieces.map((piece) =>
    typeof piece === 'string' ? piece : { value: read(piece) },
  );
  const [only] = filled;
  if (filled.length === 1 && typeof only === 'object' && format.as !== 'email') {
    const { value } = only;
    if (value === null || typeof value === 'number' || typeof value === 'boolean') return value;
  }

  const parts = filled.map((part) => (typeof part === 'string' ? part : [toText(part.value)]));
  if (format.as === 'exact' || format.as === 'email') {
    const whole = parts.flat().join('');
    const isIntact = whole.length <= format.max && escapeFor(format, whole) === whole;
    return isIntact && (format.as === 'exact' || address.safeParse(whole).success)
      ? whole
      : undefined;
  }

  const isCell = format.as === 'cell';
  const fixed = parts.filter((part) => typeof part === 'string').join('');
  let room = format.max - fixed.length - Number(isCell);
  if (room < 0) return undefined;
  const text = parts.map((part) => {
    if (typeof part === 'string') return part;
    const escaped = escapeToFit(format, part.join(''), room);
    room -= escaped.length;
    return escaped;
  });
  return isCell ? defuseFormula(text.join('')) : text.join('');
}
