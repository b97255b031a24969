import { findContacts } from './contact.ts';
import { isPersonalLabel, labelOf } from './labels.ts';
import { findAsides, isPersonal } from './personal.ts';
import { concat, edit, NOTHING, type Piece, slice, split, type Traced } from './traced.ts';
import { anyOf, phrase, speaksOfWork } from './vocabulary.ts';
import { lift } from './wording.ts';

const LINK = anyOf(
  'and but so with who which while whilst although though because where when before after despite',
);
const CLAUSE_GAP = new RegExp(
  String.raw`(?:[,;] | [-–—/] |—| ?\(|\)[,;]? ?)(?:${LINK} )?| (?<!live |lives |living |born )${LINK} `,
  'gi',
);
const HAS_SUBJECT = /^(?:i|he|she|they)\b/i;
const REFERS_BACK = phrase('it|this|that|them|him|her|there|we');
const INTRODUCES =
  /^(?:as|being|at|aged?|born|originally|now|having|despite|after|following|since|although|an?)\b/i;

type Verdict = 'personal' | 'work' | 'neither';
type Clause = Piece & { verdict: Verdict };

/** The sentence without what it says of the writer's person. Gives the same object if that is nothing. */
export function withoutPersonalClauses(sentence: Traced, isSkill: boolean): Traced {
  const stopAt = sentence.text.length - (/[.!?]$/.test(sentence.text) ? 1 : 0);
  const pieces = split(slice(sentence, 0, stopAt), CLAUSE_GAP);
  const isWork = speaksOfWork(sentence.text);
  const clauses = pieces.map((piece) => judge(piece, isSkill, isWork));
  const isUntouched = ({ verdict, body }: Clause, at: number) =>
    verdict !== 'personal' && body === pieces[at]?.body;
  if (clauses.every(isUntouched)) return sentence;

  const kept = standing(clauses, isSkill);
  return kept.length === 0 ? NOTHING : concat([...rejoin(kept, clauses), slice(sentence, stopAt)]);
}

function judge({ lead, body }: Piece, isSkill: boolean, isWork: boolean): Clause {
  const label = labelOf(body.text)?.label;
  if (label && isPersonalLabel(label)) return { lead, body, verdict: 'personal' };

  const asides = [...findAsides(body.text), ...findContacts(body.text)];
  const rest = asides.length > 0 ? lift(body, asides) : body;
  if (isPersonal(rest.text, { isSkill, isWork })) return { lead, body, verdict: 'personal' };
  if (speaksOfWork(rest.text)) return { lead, body: rest, verdict: 'work' };
  return { lead, body, verdict: asides.length > 0 ? 'personal' : 'neither' };
}

/** A clause of no clear subject shares the fate of the one it hangs on: "Leeds" after a street. */
function standing(clauses: Clause[], isSkill: boolean): Clause[] {
  const first = clauses.find(({ verdict }) => verdict !== 'neither');
  const opening = clauses[0]?.body.text ?? '';
  let isKept =
    first?.verdict === 'work' ||
    isSkill ||
    (HAS_SUBJECT.test(opening) && opening.split(' ').length > 3);
  let beforeAside = isKept;
  let isIntroduced = false;
  return clauses.filter(({ lead, body: { text }, verdict }, at) => {
    if (lead.text.includes('(')) beforeAside = isKept;
    if (lead.text.includes(')')) isKept = beforeAside;
    if (verdict === 'personal') {
      isIntroduced = at === 0 ? INTRODUCES.test(text) : isIntroduced;
      isKept = false;
    } else if (!isKept && !REFERS_BACK.test(text)) {
      const isListed = isSkill && clauses[0]?.verdict !== 'personal';
      isKept = verdict === 'work' || isListed || (isIntroduced && HAS_SUBJECT.test(text));
    }
    return isKept && text !== '';
  });
}

/** Puts back the gaps between clauses, with each bracket either whole or gone. */
function rejoin(kept: Clause[], all: Clause[]): (Traced | string)[] {
  let isOpen = false;
  const parts = kept.flatMap(({ lead, body }, at) => {
    if (at === 0)
      return [body === all[0]?.body ? body : capitalised(body, all[0]?.body.text ?? '')];
    const closes = lead.text.startsWith(')');
    const gap = closes && !isOpen ? slice(lead, 1) : lead;
    isOpen = lead.text.includes('(') || (isOpen && !closes);
    return [gap, body];
  });
  const last = kept.at(-1);
  const isInside = parts.length > 1 && last !== undefined && isOpen;
  return isInside ? [...parts, ')'] : parts;
}

function capitalised(body: Traced, opening: string): Traced {
  if (!/^\p{Lu}/u.test(opening) || !/^\p{Ll}+\b(?![\p{Lu}.])/u.test(body.text)) return body;
  return edit(body, [{ start: 0, end: 1, text: body.text.charAt(0).toUpperCase() }]);
}
