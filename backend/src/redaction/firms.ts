import { isPlace, nameBefore } from './name-runs.ts';
import { LEGAL_FORMS } from './ordinary-words.ts';
import type { Span } from './span.ts';
import { isCapitalised, type Token } from './tokens.ts';

/** Legal forms that are also words, as in "the Company" and "NOT LIMITED TO". */
const ALSO_WORDS = new Set([
  'company',
  'corporation',
  'limited',
  'incorporated',
  'co',
  'spa',
  'kg',
]);
/** What ends the name of a body with no legal form. It counts only after an unusual word. */
const BODIES = new Set([
  'trust',
  'foundation',
  'association',
  'partners',
  'group',
  'holdings',
  'bank',
]);
const NUMERAL = /^\.? (?:II|III|IV|VI{1,3})\b/;
const DOTTED_FORM =
  /^(?:L\.\s?L\.\s?[CP]|L\.\s?P|[SN]\.\s?A(?:\.\s?S)?|[BN]\.\s?V|S\.p\.A|S\.(?:[àÀaA]\.?\s?)?[rR]\.?[lL]|P\.\s?L\.\s?C|P\.C|A\/S|A\.G|K\.K)\b/;
/** After one of these, the form was an adjective or part of a statute's title. */
const RUNS_ON = /^(?:TO|BY|HEREIN|[Ll]iability|LIABILITY|Warranty|WARRANTY|Law|Act|Tax)$/;

/** Every name that ends in a legal form. */
export function findFirms(text: string, tokens: Token[]): Span[] {
  const firms: Span[] = [];
  for (const token of tokens) {
    const end = legalFormEnd(text, token);
    if (end === undefined) continue;
    const words = nameBefore(token);
    if (words[0] && !isPlace(words) && !isProse(words, token)) {
      const numeral = NUMERAL.exec(text.slice(end, end + 8))?.[0] ?? '';
      firms.push({ start: words[0].start, end: end + numeral.length, type: 'ORG' });
    }
  }
  return firms;
}

function legalFormEnd(text: string, token: Token): number | undefined {
  const { folded, next } = token;
  // "Co-op" and "AB-123".
  if (next?.gap === '-' && (folded === 'co' || next.shape === 'number')) return undefined;
  if (BODIES.has(folded)) return isCapitalised(token) ? token.end : undefined;
  if (LEGAL_FORMS.has(folded)) {
    const runsOn = next?.gap === ' ' && RUNS_ON.test(next.text);
    const isWord = ALSO_WORDS.has(folded) && (runsOn || !isCapitalised(token));
    return isWord ? undefined : token.end;
  }
  if (folded.length > 1 || token.shape !== 'upper' || token.gap === '.') return undefined;
  const dotted = DOTTED_FORM.exec(text.slice(token.start, token.start + 12));
  return dotted ? token.start + dotted[0].length : undefined;
}

/** "General Timber Company" is a firm. "Surviving Company" and "GRANTS COMPANY RIGHTS" are not. */
function isProse(words: Token[], form: Token): boolean {
  const isUnusual = words.some(({ kind }) => kind !== 'word' && kind !== 'mostly-word');
  if (BODIES.has(form.folded)) return !isUnusual;
  if (form.folded === 'company' && form.gap.includes(',')) return true;
  if (isUnusual || !ALSO_WORDS.has(form.folded)) return false;
  const { next } = form;
  const isMidSentence = form.shape === 'upper' && next?.shape === 'upper' && next.gap === ' ';
  if (isMidSentence) return next.folded !== 'and' || words.length < 2;
  return words.length < 2 && form.folded !== 'limited' && !form.gap.includes(',');
}
