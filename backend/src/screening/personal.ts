import type { Range } from '../redaction/index.ts';
import { isDisclosure } from './disclosures.ts';
import { CONTACT } from './marks.ts';
import { rangesOf } from './traced.ts';
import {
  AGE,
  anyOf,
  CHILDREN,
  CONDITION,
  COUNT,
  DEGREE,
  DEMONYM,
  FAITH,
  NOT_A_COUNT,
  PARENT,
  phrase,
  RELATIVE,
  STATUS,
  upTo,
  whole,
  WORD,
  YEARS_OF_AGE,
} from './vocabulary.ts';
import { JOB_TITLE } from './work.ts';

const { raw } = String;
const TRAIT = `(?:${STATUS}|${FAITH}|${DEMONYM}(?:[ -]${DEMONYM})?(?:-born)?)`;
const PLACE = raw`(?:the )?${WORD}(?: (?!(?:and|with|who|for|as|since|at|in|to|but|where|using)\b)${WORD}){0,2}`;

const NOT_A_PLACE = anyOf(
  'cloud web office home field evidence team project python java data results?',
);
const MODIFIER = raw`${DEGREE}(?:${AGE}|${TRAIT}|young|mature|black|white|single|(?:wo)?man|(?!${NOT_A_PLACE}-)\p{L}{2,20}-(?:born|based))`;
const TAUGHT = anyOf('english french spanish german italian chinese japanese russian welsh');
/** "A French teacher" may come from anywhere. */
const NOT_A_SUBJECT = `(?!(?<=${DEMONYM} )(?:speak|langu|law\\b|transl|interpr|gaap|sign|stand|market\\b)|(?<=${TAUGHT} )(?:teach|tutor|lectur)|belt|(?:goods|box|sign-on|page) )`;
const FURTHER_WORDS = raw`(?:(?!(?:and|with|who|of|in|at|for|to|by)\b)${WORD} ){0,3}`;

/** Words that can be lifted out of a statement about work, and leave it whole. */
const ASIDE = phrase(
  [
    CONTACT,
    raw`(?<=^|\b(?:an?|am|is|i'm) (?:${WORD},? )?)${MODIFIER}(?: ${MODIFIER}){0,3}(?= ${NOT_A_SUBJECT}${FURTHER_WORDS}${JOB_TITLE}\b)`,
    raw`(?<=^|\ban? )${AGE}(?= \p{L})`,
    raw`(?<!(?:${CHILDREN}|pupils|students|people|adults|patients|learners) )(?:aged?|at the age of|at age) ${YEARS_OF_AGE}${NOT_A_COUNT}`,
    raw`(?<=(?:${JOB_TITLE}|^|i am|i'm|is|currently|now) ?)(?:based|living|residing|resident) (?:in|near) ${PLACE}`,
    raw`(?<=${JOB_TITLE} )(?:originally )?from ${PLACE}(?=$)`,
  ].join('|'),
  'g',
);

export function findAsides(clause: string): Range[] {
  return rangesOf(clause, ASIDE);
}

const TOPIC = phrase(
  `${STATUS}|${FAITH}|${CONDITION}|${AGE}|${anyOf(`
  wife husband spouse fianc[eé]e? marriage civil_partner(?:ship)? widow(?:er)? maternity paternity childcare
  (?:grand)?(?:children|kids|sons?|daughters?) ${PARENT} citizen(?:ship)? nationality passport visa refugee asylum
  church mosque synagogue gurdwara islam christianity judaism hinduism sikhism buddhism ramadan sabbath religio(?:n|us)
  faith lgbtq?i?a? pronouns ethnicity retirement non_smoker (?:good|excellent|poor)_health union_member`)}`,
);

/** "Diabetes care" and "Catholic school" name a field or an employer. */
const SUBJECT_MATTER = phrase(
  `(?<=\\p{L} )${anyOf(`
  care awareness liaison aid(?:er)? clinics? school academy studies nursing therapy protection services?
  wards? unit policy charity funds trust screening safeguarding pay benefits? rights checks applications? advice
  counselling assessments? education work language`)}`,
);

const FILLER = anyOf(
  raw`an? and of no with to the in ${COUNT} ${YEARS_OF_AGE} young grown_up adult user holder type`,
);
const DESCRIPTION = whole(
  `(?:${FILLER} ){0,3}${DEGREE}(?:${STATUS}|${FAITH}|${AGE}|single|separated|(?:wo)?man|${PARENT}|${COUNT} ${upTo(1)}${CHILDREN}|no ${CHILDREN})(?: (?:${FILLER}|${TRAIT}|${RELATIVE})){0,5}`,
);
const ORIGIN = whole(
  `(?!${TAUGHT}$)(?:(?:white|black|mixed|asian|dual) )?${DEMONYM}(?:[ /-]${DEMONYM})?`,
);
const BARE_LABEL = new RegExp(
  raw`^(?:nationality|citizenship|marital status|religion|gender|sex|pronouns|ethnicity|age(?= \d)|address(?= \d))\b(?! (?:law|pay|equal|studies|discrim|and))`,
  'i',
);

export interface Setting {
  /** The clause is an item in a list of skills. */
  isSkill: boolean;
  /** Its sentence is about work, where "autism" or "children" is a subject and not a disclosure. */
  isWork: boolean;
}

export function isPersonal(clause: string, { isSkill, isWork }: Setting): boolean {
  if (isDisclosure(clause) || BARE_LABEL.test(clause)) return true;
  if (DESCRIPTION.test(clause)) return true;
  if (isSkill || isWork || SUBJECT_MATTER.test(clause)) return false;
  return TOPIC.test(clause) || ORIGIN.test(clause);
}
