import { DETAILS, matchPatterns, type Range, type Span } from '../redaction/index.ts';
import { rangesOf } from './traced.ts';

const OTHER_CONTACT = new RegExp(
  [
    String.raw`(?<![\w@])@\w{2,30}`,
    String.raw`(?<![\w£$€]|IS?O )(?:\+|\(?0)\d(?:[ ()-]{0,2}\d){8,13}(?!\d)`,
    String.raw`(?<=, )(?:[A-Z]{2} \d{5}(?:-\d{4})?|\d{5} \p{Lu}\p{Ll}{2,20})(?=$|[,.])`,
    String.raw`(?<!\p{L})\p{Lu}\p{Ll}{2,25}(?:stra(?:ß|ss)e|straat|weg|laan|gatan|vej) \d{1,4}`,
  ].join('|'),
  'gu',
);

/** Addresses of every kind, telephone numbers and numbers that identify someone. */
export function findContacts(text: string): Range[] {
  const details = matchPatterns(DETAILS, text).filter((span) => !isAboutWork(span, text));
  return [...details, ...rangesOf(text, OTHER_CONTACT)];
}

/** Redaction takes "ASP.NET" for a site, and "Abbey Road" or "12 Crown Court ushers" for a street. */
function isAboutWork({ type, start, end }: Span, text: string): boolean {
  const value = text.slice(start, end);
  if (type === 'URL') return /^(?!www\.)[\w-]+(?:\.[\w-]+)?\.(?:net|io|com|uk|org)$/i.test(value);
  if (type !== 'ADDRESS') return false;
  const goesOn = /^ (?!in |with |and |near )\p{Ll}/u.test(text.slice(end, end + 6));
  return /^\D*$|^(?:19|20)\d\d\b/.test(value) || (goesOn && /\p{Lu}/u.test(value));
}
