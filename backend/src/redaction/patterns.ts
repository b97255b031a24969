import type { Pattern } from './match-pattern.ts';
import type { SpanType } from './span.ts';

// Every repeat below is bounded or can start only at the edge of its run, which keeps time linear.
const { raw } = String;
const DIGIT = /\d/;
const GAP = raw`[\s.\-\u2010-\u2015]{0,2}`;
const NUMBER_START = raw`(?<![\d£$€]|\d\.|[A-Z]{2}-(?<!(?:TEL|MOB|FAX)-))`;
const NUMBER_WORD = raw`(?:\s{0,2}(?:registration|reg|number|num|no)\b\.?){0,2}(?:\s{1,2}is)?[\s:#|=-]{0,6}`;
// Three digits together at the start tell a national number from a date such as 01-02-2027 10:30.
const UK_PHONE = raw`(?:(?:\+|\b00)44${GAP}(?:\(0\)|0)?${GAP}\d${GAP}\d|${NUMBER_START}(?:\(?0[1-35789]\d|44\s?7\d))(?:\)?${GAP}\d){7,8}(?!\d)`;
const FOREIGN_PHONE = raw`(?:\+|\b00)[1-9]\d{0,2}${GAP}(?:\(\d{1,5}\)${GAP})?\d(?:${GAP}\d){6,9}\d{0,3}`;
const SORT_CODE = raw`\d\d${GAP}\d\d${GAP}\d\d`;
const IBAN_COUNTRY =
  'AD|AE|AT|BE|BG|CH|CY|CZ|DE|DK|EE|ES|FI|FR|GB|GI|GR|HR|HU|IE|IL|IS|IT|LI|LT|LU|LV|MC|MT|NL|NO|PL|PT|RO|SA|SE|SI|SK|TR|UA';
const HOUSE = raw`(?:(?:Flat|FLAT|Unit|UNIT|Apartment|Suite)\s\w{1,4},?\s{1,2})?\d{1,4}[A-Za-z]?(?:[-–]\d{1,4})?,?\s{1,2}`;
const STREET_NAME = raw`(?:\p{Lu}[\p{L}'’.-]{1,24}\s{1,2}){1,3}`;
const PLAIN_STREETS = 'Road|Street|Lane|Avenue|Crescent|Terrace|Mews';
const BUILDINGS = 'House|Cottage|Barn|Farm|Mill|Lodge|Manor|Estate|Park';
const STREETS = `${PLAIN_STREETS}|Rd|St|Ln|Ave|Close|Drive|Way|Place|Court|Gardens|Grove|Square|Hill|Row|Walk|Park|Green|Rise|View|Parade|Yard|Wharf|Quay|Croft|Vale`;

/** Contact, tax and bank details, which every profile masks. */
export const DETAILS: Pattern[] = [
  {
    type: 'EMAIL',
    needs: /@/,
    regex:
      /(?<![\p{L}\p{M}\p{N}._%+'’-])[\p{L}\p{M}\p{N}._%+'’-]+@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}/gu,
  },
  {
    type: 'URL',
    needs: /:\/\/|www\./i,
    regex: /(?:(?:https?|ftp):\/\/|\bwww\.)[^\s<>"]*[^\s<>".,;:!?)\]']/gi,
  },
  {
    type: 'URL',
    needs: /\.(?:uk|com|org|net|io|eu|ie|biz|info|gov|edu|example)\b/,
    regex:
      /(?<![\w.@-])(?:[\w-]{1,63}\.){1,5}(?:uk|com|org|net|io|eu|ie|biz|info|gov|edu|example)\b(?:\/[^\s<>"]*[\w/])?/g,
  },
  {
    type: 'IBAN',
    needs: DIGIT,
    regex: new RegExp(
      raw`\b(?:(?:GB|gb)\d\d\s?[A-Za-z]{4}(?:\s?\d){14}|(?:${IBAN_COUNTRY})\d\d(?:\s?[A-Z\d]{4}){2,7}(?:\s?[A-Z\d]{1,3})?)\b`,
      'g',
    ),
    accept: (value) => value.length >= 15,
  },
  {
    type: 'CARD',
    needs: DIGIT,
    regex: new RegExp(
      raw`${NUMBER_START}[2-6](?:\d{12,18}|\d{3}(?:${GAP}\d{4}){3}|\d{3}${GAP}\d{6}${GAP}\d{4,5})(?!\d)`,
      'g',
    ),
    accept: (value, before) => passesLuhn(value) && !isReference(value, before),
  },
  {
    type: 'PHONE',
    needs: DIGIT,
    regex: new RegExp(`${UK_PHONE}|${FOREIGN_PHONE}`, 'g'),
    accept: (value, before) =>
      value.startsWith('+') || (digitsOf(value).length >= 10 && !isReference(value, before)),
  },
  {
    type: 'PHONE',
    needs: DIGIT,
    // North America's form.
    regex:
      /(?:\(\d{3}\)\s{0,2}|(?<![\w.-])(?:(?:00)?1[.-])?\d{3}[.-])\d{3}[.-]\d{4}(?:x\d{1,6})*(?!\d)/g,
  },
  labelled(
    'PHONE',
    raw`(?:tele)?phone|tel\.?|mobile|mob\.?|cell|fax|facsimile|whatsapp|(?:call|ring|text|reach)(?:\s\w{2,4})?\s(?:on|at)`,
    raw`(?!\d\d[.-]\d\d[.-]20\d\d|20\d\d-\d\d-)\(?\d(?:[ ().-]{0,2}\d){6,14}`,
  ),
  {
    type: 'NI_NUMBER',
    needs: DIGIT,
    regex: /\b[A-Z]{2}(?:\s?\d\d){3}\s?[A-D]\b/gi,
    // "on 12 03 27 a van came" has the same shape.
    accept: (value, before) =>
      (/^[A-Z]{2}|^\S+$/.test(value) || /\bni\b|insurance/i.test(before)) &&
      !isReference(value, before),
  },
  {
    type: 'POSTCODE',
    needs: DIGIT,
    regex: /(?<![\w#]|[A-Z]{2}-)[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]?\s{0,2}\d[ABD-HJLNP-UW-Z]{2}\b/gi,
    // "A4 2nd" and "w2 6ft" have the same shape.
    accept: (value) => !/^[A-Z]\d\s\d(?:st|nd|rd|th)$|^[a-z]\d\s\dft$/.test(value),
  },
  {
    type: 'ADDRESS',
    needs: new RegExp(raw`\s(?:${STREETS})\b`, 'i'),
    regex: new RegExp(
      raw`${NUMBER_START}\b(?:${HOUSE}${STREET_NAME}(?:${STREETS}|${STREETS.toUpperCase()})|${STREET_NAME}(?:${PLAIN_STREETS}))\b`,
      'gu',
    ),
  },
  {
    type: 'ADDRESS',
    needs: DIGIT,
    // Typed without capitals. "2 miles down the road" is not an address.
    regex: new RegExp(
      raw`${NUMBER_START}\b\d{1,4}[a-z]?,? (?:(?!(?:the|a|our|my|your|to|by|of|on|per|for) )[a-z']{2,24} ){1,2}(?:${PLAIN_STREETS}|Rd)\b`,
      'gi',
    ),
  },
  {
    type: 'ADDRESS',
    needs: DIGIT,
    regex:
      /\b(?:(?:p(?:ost|\.? ?o\.?) ?box|apt\.?|apartment|psc|unit(?=\s\d{1,6},? box))|(?<!\b(?:a|the|piece) )suite)\s{1,2}#?\d{1,6}[a-z]?(?:,? box \d{1,6})?\b/gi,
  },
  {
    type: 'ADDRESS',
    needs: new RegExp(`(?:${BUILDINGS}),`),
    // A house with a name and no number.
    regex: new RegExp(raw`\b${STREET_NAME}(?:${BUILDINGS})(?=,\s{1,2}\p{Lu})`, 'gu'),
  },
  {
    type: 'ADDRESS',
    needs: DIGIT,
    // Where the kind of street comes first: "33 avenue de Provence".
    regex:
      /\b\d{1,4},? (?:rue|avenue|av\.?|avenida|boulevard|calle|rua|piazza|chemin) (?:(?:d[aeiou][ls]?|la|le) ){0,2}\p{L}{3,24}/giu,
  },
  { type: 'VAT_NUMBER', needs: DIGIT, regex: /\b(?:GB|XI)\s?\d{3}\s?\d{4}\s?\d\d(?:\s?\d{3})?\b/g },
  labelled('VAT_NUMBER', 'vat', raw`(?:[A-Z]{2}\s?)?\d(?:\s?\d){8}\d{0,3}`),
  labelled(
    'COMPANY_NUMBER',
    raw`company|co\.?\sreg|crn|registered(?:\sin\s[a-z &]{5,24})?(?:,?\s(?:with|under))?`,
    raw`(?:[A-Z]{2}\d{6}|\d{6,8})`,
  ),
  labelled('SORT_CODE', raw`sort[\s-]?code|s/c`, SORT_CODE),
  labelled('ACCOUNT_NUMBER', raw`account|acct?\.?|a/c`, raw`\d{4}\s?\d{3,6}`),
  {
    type: 'SORT_CODE',
    needs: DIGIT,
    // Unlabelled, it is told from a date by the account number after it or by its own digits.
    regex: /(?<![\w-])\d\d-\d\d-\d\d(?![\w-])(?:[\s,/]{1,3}\d{8}\b)?/g,
    accept: (value) => !/^(?:[0-3]\d-[01]\d-\d\d|\d\d-[01]\d-[0-3]\d)$/.test(value),
  },
];

function labelled(type: SpanType, label: string, value: string): Pattern {
  const regex = new RegExp(raw`\b(?:${label})${NUMBER_WORD}(?<value>${value})(?!\d)`, 'gi');
  return { type, needs: DIGIT, regex };
}

/** "Order number 0123456789" is a reference, whatever else it resembles. */
export function isReference(value: string, before: string): boolean {
  return (
    /^[\w/-]+$/.test(value) &&
    /\b(?:(?:order|invoice|quote|tracking|po|item|part) ?(?:number|no\.?|#)|(?<!to )order|invoice|quote|po|sku|ref(?:erence)?\.?)(?: is)?[ :#]{0,3}$/i.test(
      before,
    )
  );
}

function digitsOf(value: string): number[] {
  return Array.from(value.replace(/\D/g, ''), Number);
}

function passesLuhn(value: string): boolean {
  const sum = digitsOf(value)
    .reverse()
    .map((digit, at) => (at % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)))
    .reduce((total, digit) => total + digit, 0);
  return sum % 10 === 0;
}
