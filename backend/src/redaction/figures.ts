import type { Pattern } from './match-pattern.ts';
import { isReference } from './patterns.ts';

const { raw } = String;
const DIGIT = /\d/;
const MONTH = raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b`;
const DAY = raw`[0-3]?\d(?:st|nd|rd|th)?`;
const YEAR = raw`(?:1[89]|20)\d\d`;
const THEN_YEAR = raw`\.?,?\s{1,3}${YEAR}`;
const DATE = [
  raw`${DAY}\s{1,3}(?:day\s{1,3})?(?:of\s{1,3})?${MONTH}(?:${THEN_YEAR})?`,
  raw`${MONTH}(?:${THEN_YEAR}|\.?\s{1,3}${DAY}(?:${THEN_YEAR})?)`,
  raw`${YEAR}-[01]\d-[0-3]\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?Z?)?`,
  raw`(?<!\d[/.-])[0-3]?\d(?:[/.-][0-3]?\d[/.-]${YEAR}|[/-][0-3]?\d[/-]\d\d)(?![/.-]\d)`,
].join('|');
const AMOUNT = raw`\d{1,12}(?:[,.]\d{1,3}){0,5}(?:\s?(?:k|m|bn|million|billion)\b)?`;
const CURRENCY = 'GBP|EUR|USD|CHF|JPY|CNY|RMB|INR|AUD|CAD|NZD|SEK|NOK|DKK|PLN|TRY';

export const DATES: Pattern[] = [
  { type: 'DATE', needs: DIGIT, regex: new RegExp(raw`\b(?:${DATE})\b`, 'gi') },
  {
    type: 'DATE',
    needs: DIGIT,
    regex: new RegExp(
      raw`\b(?:in|since|from|until|of|and|to|year)\s(?<value>${YEAR})\b(?![,./-]?\d)`,
      'gi',
    ),
  },
];

/** Masked even where dates are kept. */
export const BIRTH_DATES: Pattern[] = [
  {
    type: 'DATE',
    needs: /born|birth|d\.?o\.?b/i,
    regex: new RegExp(
      raw`\b(?:born|birth(?:day|date)?|d\.?o\.?b\.?)(?:\s(?:on|in|is))?[\s:-]{1,4}(?<value>${DATE}|${YEAR})\b`,
      'gi',
    ),
  },
];

export const SUMS: Pattern[] = [
  {
    type: 'SUM',
    needs: DIGIT,
    regex: new RegExp(
      raw`(?:[£$€¥₹]|\b(?:${CURRENCY}))\s?${AMOUNT}|(?<![\d,.])${AMOUNT}\s?(?:${CURRENCY}|pounds|euros?|dollars)\b`,
      'g',
    ),
  },
];

const IDENTITY =
  /\b(?:id|dl|ssn|nhs|passport|licen[cs]e|patient|member(?:ship)?|employee|staff|policy|card|account)\b\D{0,16}$/i;

/** A firm's own references, such as ENQ-121 and "order 20270104". They are never masked as words. */
export const REFERENCES: Pattern[] = [
  {
    type: 'ID',
    needs: DIGIT,
    regex: /(?<![\w-])[A-Z]{1,5}-(?:\d{1,12}(?:-\d{1,6}){0,3}|[A-Z]{1,5}-\d{1,4})(?!\w|-\d)/g,
    accept: (value, before) => !IDENTITY.test(before) && !/^(?:ID|DL|SSN|NHS|NI)-/.test(value),
  },
  {
    type: 'ID',
    needs: DIGIT,
    regex: /(?<![\w/-])[A-Z]{0,5}[/-]?\d[\dA-Z/-]{2,24}\b/g,
    accept: isReference,
  },
];

/** Numbers and user names that single someone out, unless they are dates, sums or references. */
export const IDENTIFIERS: Pattern[] = [
  {
    type: 'ID',
    needs: DIGIT,
    regex:
      /(?<![\w/-]|\d[.,])(?:[A-Za-z]{1,8}[/-]){0,3}[A-Za-z]{0,8}\d[\dA-Z]{0,40}(?:[/.-]\d[\dA-Z]{0,12}){0,6}(?!\w)/g,
    accept: (value) => {
      const isQuantity = /^\d+\.\d{1,2}$|^\d+(?:X\d+)+|^\d+(?:[/-]\d+)*(?:MM|CM)$/.test(value);
      const isRange =
        /^(?:19|20)\d\d[/-](?:19|20)?\d\d$|^\d{1,3}0-\d{1,3}0$|^\d\d?\.\d\d?-\d\d?\.\d\d?$/.test(
          value,
        );
      return value.replace(/\D/g, '').length >= 6 && !isQuantity && !isRange;
    },
  },
  // A court's case number: "no. 123/04".
  { type: 'ID', needs: DIGIT, regex: /\bnos?\.?\s{1,2}(?<value>\d{1,6}\/\d{2,4})\b/gi },
  {
    type: 'HANDLE',
    needs: /@/,
    regex: /(?<![\w.])@\p{L}(?:[\p{L}\p{N}_.-]{0,40}[\p{L}\p{N}_])?/gu,
  },
  {
    type: 'HANDLE',
    needs: /user|handle|login|name|by|author/i,
    regex:
      /\b(?:user(?: ?name)?|handle|login|name|author|by)\s?:\s{0,4}(?<value>[a-z][\w.]{1,40}\w)/gi,
    accept: (value) => /[\d_.]/.test(value),
  },
];

/** Where sums are masked, a bare number may be one, or a house or a telephone. */
export const BARE_NUMBERS: Pattern[] = [
  {
    type: 'ID',
    needs: DIGIT,
    regex: /(?<![\w.,])(?:\d{2,3} ){0,3}\d{3,20}(?:[ ,.]\d{2,4}){0,4}(?!\w)/g,
    accept: (_, before) => !/(?:article|section|rule|clause|paragraph|§)s?\s$/i.test(before),
  },
];
