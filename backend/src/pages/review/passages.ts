import { findPassage } from '../../ai/index.ts';
import { type Field, asPassage } from '../../clients/index.ts';
import { type Run, sourceTextOf, textOfPassage } from '../../ledger/index.ts';
import { unredacted } from '../../redaction/index.ts';
import type { JsonObject } from '../../support/index.ts';

// A passage is stored as offsets. People read and choose it as the words themselves.

export function withQuotes(run: Run, values: JsonObject = {}): JsonObject {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const passage = asPassage(value);
      return [name, passage ? (textOfPassage(run, passage) ?? 'A passage of the document') : value];
    }),
  );
}

const words = (text: string) => text.replace(/\s+/g, ' ').trim();

/** A quote left alone keeps its place, even if the same words also come earlier. */
export function withPassages(
  run: Run,
  fields: Field[],
  typed: Record<string, unknown>,
  shown: JsonObject,
) {
  const passages = fields.filter(({ type }) => type === 'passage');
  if (passages.length === 0) return typed;
  const texts = run.version.input.list.map(({ name }): [string, string] => [
    `input.${name}`,
    sourceTextOf(run, name) ?? '',
  ]);
  const source = unredacted(Object.fromEntries(texts.sort(([, a], [, b]) => b.length - a.length)));

  const located = passages.map(({ name }): [string, unknown] => {
    const quote = typed[name];
    if (typeof quote !== 'string' || !words(quote)) return [name, null];
    const before = asPassage(shown[name]);
    if (before && words(textOfPassage(run, before) ?? '') === words(quote)) return [name, before];
    // Left as text, a quote that is not there fails the field's own check.
    return [name, findPassage(quote, source) ?? quote];
  });
  return { ...typed, ...Object.fromEntries(located) };
}
