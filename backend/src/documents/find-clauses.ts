import type { Document } from './document.ts';

const NAMED =
  /(?:Article|Section|Clause|Schedule|Exhibit|Annex|Appendix|ARTICLE|SECTION|CLAUSE|SCHEDULE|EXHIBIT|ANNEX|APPENDIX) (?:\d{1,3}(?:\.\d{1,3}){0,5}|[IVXL]{1,7}|[A-Z])\.?/;
const NUMBERED = /\d{1,3}(?:\.\d{1,3}){1,5}\.?|(?:\d{1,3}|[A-Za-z]|[IVX]{2,6}|[ivx]{2,6})\./;
const BRACKETED = /\(?(?:\d{1,3}|[A-Za-z]|[IVX]{2,6}|[ivx]{2,6})\)/;
const OPENING = new RegExp(
  `^([ \\t]*)(${NAMED.source}|${NUMBERED.source}|${BRACKETED.source})(?::?[ \\t]+(.)|$)`,
);
const ENDS_A_THOUGHT = /(?:^|[.:;!?”"—]|[,;] (?:and|or))$/;

/**
 * Labels typed at the start of a line, such as "4.2", "(b)" or "Schedule 1". A sentence can wrap
 * onto "Section 4 of the Act", so a label must follow a stop or open with a capital.
 */
export function findClauses(text: string): Document['clauses'] {
  const clauses: Document['clauses'] = [];
  let start = 0;
  let previous = '';
  for (const line of text.split('\n')) {
    const [, indent = '', label, next = ''] = OPENING.exec(line) ?? [];
    if (label && (/[\p{Lu}“"]/u.test(next) || ENDS_A_THOUGHT.test(previous.slice(-6)))) {
      clauses.push({ label, start: start + indent.length });
    }
    start += line.length + 1;
    previous = line;
  }
  return clauses;
}
