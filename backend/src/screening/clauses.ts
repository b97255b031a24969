import { isPersonalLabel, labelOf } from './labels.ts';
import { CONTACT, NAME } from './marks.ts';
import { findAsides, isPersonal, type Setting } from './personal.ts';
import { concat, edit, NOTHING, type Piece, slice, split, type Traced } from './traced.ts';
import { anyOf, phrase } from './vocabulary.ts';
import { lift } from './wording.ts';
import { speaksOfWork } from './work.ts';

const LINK = anyOf(
  'and but so with who which while whilst although though because where when before after despite',
);
const ABLE = anyOf(
  'skilled experienced proficient qualified trained fluent speciali[sz]ing working',
);
const CLAUSE_GAP = new RegExp(
  [
    String.raw`(?:[,;] | [-–—/] |—| ?\(|\)[,;]? ?)(?:${LINK} )?`,
    ` (?<!(?:live|lives|living|born|diagnosed) )${LINK} `,
    `(?<!\\b(?:am|is|was|are|i'm)) (?=i |${ABLE} (?:in|with|as) )`,
  ].join('|'),
  'gi',
);
const HAS_SUBJECT = new RegExp(`^(?:i|he|she|they|${NAME})[ ']`, 'i');
const REFERS_BACK = phrase('it|this|that|them|him|there|we');
const INTRODUCES =
  /^(?:as|being|at|aged?|born|originally|now|having|despite|after|following|since|although|an?)\b/i;

type Clause = Piece & { verdict: 'personal' | 'work' | 'neither' };

/** The sentence without what it says of the writer's person. */
export function withoutPersonalClauses(sentence: Traced, isListed: boolean): Traced {
  const stopAt = sentence.text.length - (/[.!?]$/.test(sentence.text) ? 1 : 0);
  const pieces = split(slice(sentence, 0, stopAt), CLAUSE_GAP);
  const isProse =
    HAS_SUBJECT.test(sentence.text) || (stopAt < sentence.text.length && pieces.length < 3);
  const isSkill = isListed && !isProse && !sentence.text.includes(CONTACT);
  const setting = { isSkill, isWork: speaksOfWork(sentence.text) };
  // "Accountant, 34, ..." gives an age. "IFRS 15, 16" does not.
  const mayGiveAge = /\D$/.test(pieces[0]?.body.text ?? '') && !isSkill;
  const clauses = pieces.map((piece, at): Clause => {
    const isAge = at === 1 && mayGiveAge && /^(?:1[6-9]|[2-7]\d)$/.test(piece.body.text);
    return isAge ? { ...piece, verdict: 'personal' } : judge(piece, setting);
  });
  const isUntouched = ({ verdict, body }: Clause, at: number) =>
    verdict !== 'personal' && body === pieces[at]?.body;
  if (clauses.every(isUntouched)) return sentence;

  const kept = standing(clauses, isSkill);
  if (kept.length === 0) return NOTHING;
  const rest = concat([...rejoin(kept), slice(sentence, stopAt)]);
  return kept[0] === clauses[0] ? rest : openedLike(sentence.text, rest);
}

function judge({ lead, body }: Piece, setting: Setting): Clause {
  if (body.text === '') return { lead, body, verdict: 'neither' };
  const label = labelOf(body.text)?.label;
  if (label && isPersonalLabel(label, body.text)) return { lead, body, verdict: 'personal' };

  const asides = findAsides(body.text);
  const rest = lift(body, asides);
  if (isPersonal(rest.text, setting)) return { lead, body, verdict: 'personal' };
  if (speaksOfWork(rest.text)) return { lead, body: rest, verdict: 'work' };
  return { lead, body, verdict: asides.length > 0 ? 'personal' : 'neither' };
}

/** A clause of no clear subject shares the fate of the one it hangs on: "Leeds" after a street. */
function standing(clauses: Clause[], isSkill: boolean): Clause[] {
  const opening = clauses[0]?.body.text ?? '';
  const isSentence = HAS_SUBJECT.test(opening) && opening.split(' ').length > 3;
  const isList = isSkill && clauses[0]?.verdict !== 'personal';
  const awaitsMain = INTRODUCES.test(opening) || opening === NAME;
  let isKept =
    isList ||
    isSentence ||
    clauses.find(({ verdict }) => verdict !== 'neither')?.verdict === 'work';
  let beforeBracket = isKept;
  return clauses.filter(({ lead, body: { text }, verdict }) => {
    if (lead.text.includes('(')) beforeBracket = isKept;
    if (lead.text.includes(')')) isKept = beforeBracket;
    if (verdict === 'personal') isKept = false;
    else if (!isKept && !REFERS_BACK.test(text) && !/which/i.test(lead.text)) {
      isKept = verdict === 'work' || isList || (awaitsMain && HAS_SUBJECT.test(text));
    }
    return isKept && text !== '';
  });
}

/** Puts back the gaps between clauses, with each bracket either whole or gone. */
function rejoin(kept: Clause[]): (Traced | string)[] {
  const parts: (Traced | string)[] = [];
  let isOpen = false;
  for (const { lead, body } of kept) {
    const closes = lead.text.startsWith(')');
    if (parts.length > 0) {
      parts.push(closes && !isOpen ? slice(lead, 1) : lead);
      isOpen = lead.text.includes('(') || (isOpen && !closes);
    }
    parts.push(body);
  }
  return isOpen ? [...parts, ')'] : parts;
}

function openedLike(sentence: string, rest: Traced): Traced {
  if (/^\p{Ll}/u.test(sentence) || !/^\p{Ll}(?!\p{Lu})/u.test(rest.text)) return rest;
  return edit(rest, [{ start: 0, end: 1, text: rest.text.charAt(0).toUpperCase() }]);
}
