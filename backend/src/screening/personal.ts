import type { Range } from '../redaction/index.ts';
import { CONTACT, NAME } from './marks.ts';
import { rangesOf } from './traced.ts';
import {
  anyOf,
  CHILDREN,
  CONDITION,
  COUNT,
  DEMONYM,
  FAITH,
  LOOSE_STATUS,
  PARENT,
  phrase,
  RELATIVE,
  STATUS,
  whole,
  YEARS_OF_AGE,
} from './vocabulary.ts';
import { JOB_TITLE } from './work.ts';

const { raw } = String;
const WORD = raw`[\p{L}\d'-]{1,25}`;
const upTo = (count: number) => `(?:${WORD} ){0,${count}}?`;
const SELF = `(?:i|s?he|they|we|${NAME})`;
const I_AM = anyOf(
  `${SELF}_(?:am|is|are|was|were|got|became) i'm s?he's ^am ^is being (?<!worked_|such_)as`,
);
const I_HAVE = anyOf(`${SELF}_(?:have|has|had) i've(?:_got)? ^have ^has having`);
const DEGREE = `(?:${anyOf('happily recently newly now currently also proud(?:ly)? practi[sc]ing devout committed observant active registered openly severely profoundly partially dual naturali[sz]ed native working busy full_time stay_at_home \\w{1,5}_(?:months|weeks)')} ){0,2}`;
const AGE = raw`${YEARS_OF_AGE}[ -]?(?:(?:years?|yrs?)[ -](?:old|of age|young)|y/?o)`;
const TRAIT = `(?:${STATUS}|${FAITH}|${DEMONYM}(?:[ -]${DEMONYM})?(?:-born)?)`;
const NOT_A_COUNT = raw`(?! ?(?:[%+/-]|\.\d|(?!and\b|but\b|with\b|now\b|this\b|next\b|last\b|in\b|i\b)\p{L}))`;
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

/** Said of the writer, whatever else the clause holds. */
const ABOUT_SELF = phrase(
  [
    raw`${I_AM} (?:an? )?${DEGREE}(?:${STATUS}|${FAITH}|(?:wo)?man|lady|(?:${LOOSE_STATUS} )?${PARENT}|wife|husband|widow(?:er)?|refugee|(?:im)?migrant|asylum seeker|pensioner|expecting|person of colou?r)`,
    raw`(?!as )${I_AM} (?:an? )?${DEGREE}(?:${DEMONYM}|${LOOSE_STATUS})(?=$| (?:by|from|to be|(?:wo)?man|person|${DEMONYM})\b)`,
    raw`(?!as )${I_AM} (?:now |only |just |nearly |over |under )?${YEARS_OF_AGE}${NOT_A_COUNT}`,
    raw`${I_AM} (?:an? )?${AGE}|(?:my|his|her) \w{4,9} birthday|^at ${YEARS_OF_AGE}$|(?:turn(?:ed|ing)?|will be) ${YEARS_OF_AGE}${NOT_A_COUNT}`,
    raw`in (?:my|his|her|their) (?:(?:early|mid|late)[ -])?(?:[2-7]0'?s|(?:twen|thir|for|fif|six|seven)ties)`,
    raw`(?:${I_HAVE}|suffer(?:s|ed|ing)? from|recover(?:ed|ing|y) from|${SELF} lives? with|^living with|treat(?:ed|ment) for(?<=(?:i|my|under\p{L}{4,5}) .{0,25})|i use|i wear) (?:(?!experience|work|\p{L}+ed\b)${WORD} ){0,3}?(?:${CONDITION}|ms|${CHILDREN}|${RELATIVE}$)(?! (?:experience|training|care|nursing|awareness|first|law|qualif))`,
    raw`(?:my|${NAME}|(?<!\p{L}{3}s (?:and|with) )(?:his|her)) (?:(?:own|${COUNT}|young|little|elderly|late|first|second|third|new|sick|ill|disabled|teenage|ageing|eldest|youngest|civil) ){0,3}(?:${RELATIVE}|${CONDITION}|age|health|faith|religion|church|mosque|synagogue|temple|gurdwara|parish|nationality|citizenship|passport|visa|pronouns|gender|ethnicity|heritage|marriage|wedding|divorce|birthday|diagnosis|(?:home )?address|home|(?:phone|mobile|e-?mail)(?: number)?)(?! (?:law|and safety|care|office|lab|team))`,
    raw`${PARENT} (?:of|to) (?:${COUNT}|an?|twins|${upTo(2)}${CHILDREN})`,
    raw`(?:${I_AM}|^) ?(?:born|diagnosed|brought up|raised (?:in|as))|born (?:in|on|\d{4})|date of birth|d\.?o\.?b|^b\. ?\d{4}|grew up|(?:originally|(?!as )${I_AM}|${SELF} (?:comes?|came|moved|arrived)(?: here)?) from(?! (?:an? |sales|finance))|(?:emigrated|immigrated)|(?:moved|came|relocated) to (?:the uk|britain|england|this country)`,
    raw`(?:${SELF} |^)(?:currently |now )?(?:lives?|resides?) (?:in|at|near|on|with)|(?:call|contact|reach|e-?mail|phone|ring|write to) me|be (?:reached|contacted)|^(?:my name is|name is)`,
    raw`(?:took|taken|taking|on|from|after|following|during|my|her|his|^) ?${upTo(3)}(?<!(?:manag|administ|process|calculat|handl|advis|cover|includ)\p{L}{0,6} (?:${WORD} ){0,3})(?:maternity|paternity|(?:shared )?parental|adoption|sick|medical|carer's|compassionate) (?:leave|break)(?! (?:cover|polic|pay|calc|admin|process|request|entitle|case))|career (?:break|gap)`,
    raw`(?:rais(?:e|ed|ing)|start(?:ed|ing)?|bring(?:ing)? up) (?:(?:an?|our|${COUNT}|young) ){0,2}(?:family|${CHILDREN})|(?:caring|childcare|family) (?:responsibilities|commitments|reasons)|gave birth|school run|stay[ -]at[ -]home|homemaker|housewife`,
    raw`(?:${DEMONYM}|uk|us|eu|dual) (?:citizen(?:ship)?|national(?:ity)?|passport|descent|origin|heritage)(?=$| (?:holder|by|since|with|living|based|from)\b)|(?:citizen|national|native) of|right to (?:live and )?work(?![ -](?:check|audit|compl|verif|doc))(?<!(?:check|verif)\p{L}{0,5} .{0,30})|(?:eligible|entitled|authori[sz]ed|permitted|permission) to (?:live and )?work|(?:leave to remain|settled status|green card)(?! (?:appl|case))|(?:need|require|hold|have|has|on|without)s? ${upTo(4)}(?:visa|sponsorship|work permit|passport)(?! (?:appl|case|compl|process|law))`,
    raw`${SELF} (?:also |regularly )?(?:attends?|worships?|prays?|observes?|keeps?|go(?:es)? to|volunteers? at) ${upTo(3)}(?:church|mosque|synagogue|temple|gurdwara|mass|ramadan|sabbath|shabbat|kosher|prayers)|(?:need|require)s? ${upTo(2)}(?:adjustments?|step-free)`,
    raw`(?:s?he|they|ze|xe) ?/ ?(?:him|her|them|they|zir|xem)|n[eé]e ${WORD}`,
    raw`member of (?:the |my )?${upTo(2)}(?:party|trade union|unison|unite|church|mosque|synagogue|congregation)$|wears? an? (?:hijab|headscarf|turban|kippah)|wheelchair user$|(?:is|as) my (?:second|third) language|(?:ready|plans?|planning|due|about) to retire|^return(?:ed|ing) to work$`,
  ].join('|'),
);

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
  if (ABOUT_SELF.test(clause) || BARE_LABEL.test(clause)) return true;
  if (DESCRIPTION.test(clause)) return true;
  if (isSkill || isWork || SUBJECT_MATTER.test(clause)) return false;
  return TOPIC.test(clause) || ORIGIN.test(clause);
}
