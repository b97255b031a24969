import { type Json, isJsonObject } from '../support/index.ts';

const LONGEST_SHOWN = 20_000;

export const listed = (items: string[]) => new Intl.ListFormat('en-GB').format(items);

export function dayIn(timeZone: string, at: Date): string {
  return at.toLocaleDateString('en-GB', { timeZone, dateStyle: 'long' });
}

export function momentIn(timeZone: string, at: Date): string {
  return at.toLocaleString('en-GB', { timeZone, dateStyle: 'long', timeStyle: 'short' });
}

/** A value as people read it. A file or a mail is its text. */
export function asText(value: Json): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (isJsonObject(value) && value.text !== undefined) return asText(value.text);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > LONGEST_SHOWN
    ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}… (The JSON record has the rest.)`
    : text;
}
