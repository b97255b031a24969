import { DETAILS, matchPatterns, type Range } from '../redaction/index.ts';
import { rangesOf } from './traced.ts';

/** What redaction's patterns take for a site or a street, and a CV means as a tool or an employer. */
const WORK_NOT_CONTACT = {
  URL: /^(?!www\.)[\w-]+(?:\.[\w-]+)?\.(?:net|io|com|uk|org)$/i,
  ADDRESS: /^\D*$|^(?:19|20)\d\d\b/,
};

const OTHER_CONTACT =
  /(?<![\w@])@\w{2,30}|\b[A-Z]{2} \d{5}(?:-\d{4})?$|(?<![\w£$€])(?:\+|\(?0)\d(?:[ ()-]{0,2}\d){8,13}(?!\d)/g;

/** Addresses of every kind, telephone numbers and numbers that identify someone. */
export function findContacts(text: string): Range[] {
  const details = matchPatterns(DETAILS, text).filter(
    ({ type, start, end }) =>
      !(
        (type === 'URL' || type === 'ADDRESS') &&
        WORK_NOT_CONTACT[type].test(text.slice(start, end))
      ),
  );
  return [
    ...details,
    ...rangesOf(text, OTHER_CONTACT).filter(
      ({ start }) => !/IS?O \d/.test(text.slice(start, start + 5)),
    ),
  ];
}
