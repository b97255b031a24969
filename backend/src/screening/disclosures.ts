import { NAME } from './marks.ts';
import {
  AGE,
  anyOf,
  CHILDREN,
  CONDITION,
  COUNT,
  DEGREE,
  DEMONYM,
  FAITH,
  LOOSE_STATUS,
  NOT_A_COUNT,
  PARENT,
  phrase,
  RELATIVE,
  STATUS,
  upTo,
  WORD,
  YEARS_OF_AGE,
} from './vocabulary.ts';

const { raw } = String;

const SELF = `(?:i|s?he|they|we|${NAME})`;
const I_AM = anyOf(
  `${SELF}_(?:am|is|are|was|were|got|became) i'm s?he's ^am ^is being (?<!worked_|such_)as`,
);
const I_HAVE = anyOf(`${SELF}_(?:have|has|had) i've(?:_got)? ^have ^has having`);
const ENDURES = anyOf(raw`
  suffer(?:s|ed|ing)?_from recover(?:ed|ing|y)_from ${SELF}_lives?_with ^living_with i_use i_wear
  (?:been|was|being)_treated_for under\p{L}{4,5}_treatment_for`);
const KIND_OF_PERSON = anyOf(`
  (?:wo)?man lady wife husband widow(?:er)? refugee (?:im)?migrant asylum_seeker pensioner expecting
  person_of_colou?r`);
const WHICH = anyOf(`
  own one two three four young little elderly late first second third new sick ill disabled teenage ageing
  eldest youngest civil`);
const WORSHIP = anyOf(
  'church mosque synagogue temple gurdwara parish mass ramadan sabbath shabbat kosher prayers',
);
const OWN = anyOf(`
  age health faith religion nationality citizenship passport visa pronouns gender
  ethnicity heritage marriage wedding divorce birthday diagnosis address home phone mobile e-?mail`);
const LEAVE = `${anyOf("maternity paternity parental adoption sick medical carer's compassionate")} (?:leave|break)`;
const ADMINISTERS = raw`${anyOf('manag administ process calculat handl advis cover includ')}\p{L}{0,6}`;
/** The start of a word that makes the one before it a field of work: "my family law practice". */
const AS_A_FIELD = anyOf(`
  admin and_safety appl awareness calc care case compl cover entitle experience first_aid knowledge
  lab law nursing office pay polic process qualif request skill team training`);

const IDENTITY = [
  `${I_AM} (?:an? )?${DEGREE}(?:${STATUS}|${FAITH}|(?:${LOOSE_STATUS} )?${PARENT}|${KIND_OF_PERSON})`,
  raw`(?!as )${I_AM} (?:an? )?${DEGREE}(?:${DEMONYM}|${LOOSE_STATUS})(?=$| (?:by|from|to be|(?:wo)?man|person|${DEMONYM})\b)`,
  raw`(?:${I_HAVE}|${ENDURES}) (?:(?!experience|work|\p{L}+ed\b)${WORD} ){0,3}?(?:${CONDITION}|ms$|${CHILDREN}|${RELATIVE}$)(?! ${AS_A_FIELD})`,
  `(?:my|${NAME}|his|her) (?:${WHICH} ){0,3}(?:${RELATIVE}|${CONDITION}|${WORSHIP}|${OWN})(?! ${AS_A_FIELD})`,
];

const OF_AGE = [
  `(?!as )${I_AM} (?:now |only |just |nearly |over |under )?${YEARS_OF_AGE}${NOT_A_COUNT}`,
  `${I_AM} (?:an? )?${AGE}`,
  raw`(?:my|his|her) \w{4,9} birthday`,
  `^at ${YEARS_OF_AGE}$`,
  `(?:turn(?:ed|ing)?|will be) ${YEARS_OF_AGE}${NOT_A_COUNT}`,
  "in (?:my|his|her|their) (?:(?:early|mid|late)[ -])?(?:[2-7]0'?s|(?:twen|thir|for|fif|six|seven)ties)",
  raw`born (?:in|on|\d{4})`,
  'date of birth',
  raw`d\.?o\.?b`,
  raw`^b\. ?\d{4}`,
  '(?:ready|plans?|planning|due|about) to retire',
];

const OF_FAMILY = [
  `${PARENT} (?:of|to) (?:${COUNT}|an?|twins|${upTo(2)}${CHILDREN})`,
  `(?:took|taken|taking|on|from|after|following|during|my|her|his|^) ?${upTo(3)}(?<!${ADMINISTERS} ${upTo(3)})${LEAVE}(?! ${AS_A_FIELD})`,
  'career (?:break|gap)',
  `(?:rais(?:e|ed|ing)|start(?:ed|ing)?|bring(?:ing)? up) (?:(?:an?|our|${COUNT}|young) ){0,2}(?:family|${CHILDREN})`,
  '(?:caring|childcare|family) (?:responsibilities|commitments|reasons)',
  'gave birth',
  'school run',
  'stay[ -]at[ -]home',
  'homemaker',
  'housewife',
  '^return(?:ed|ing) to work$',
];

const OF_ORIGIN = [
  `(?:${I_AM}|^) ?(?:born|diagnosed (?:with|as)|brought up|raised (?:in|as))`,
  'grew up',
  `(?:originally|(?!as )${I_AM}|${SELF} (?:comes?|came|moved|arrived)(?: here)?) from(?! (?:an? |sales|finance))`,
  '(?:emigrated|immigrated)',
  '(?:moved|came|relocated) to (?:the uk|britain|england|this country)',
  raw`(?:${DEMONYM}|uk|us|eu|dual) (?:citizen(?:ship)?|national(?:ity)?|passport|descent|origin|heritage)(?=$| (?:holder|by|since|with|living|based|from)\b)`,
  '(?:citizen|national|native) of',
  raw`right to (?:live and )?work(?![ -](?:check|audit|compl|verif|doc))(?<!(?:check|verif)\p{L}{0,5} .{0,30})`,
  '(?:eligible|entitled|authori[sz]ed|permitted|permission) to (?:live and )?work',
  `(?:leave to remain|settled status|green card)(?! ${AS_A_FIELD})`,
  `(?:need|require|hold|have|has|on|without)s? ${upTo(4)}(?:visa|sponsorship|work permit|passport)(?! ${AS_A_FIELD})`,
  '(?:is|as) my (?:second|third) language',
];

const OF_NAME_AND_HOME = [
  `(?:${SELF} |^)(?:currently |now )?(?:lives?|resides?) (?:in|at|near|on|with)`,
  '(?:call|contact|reach|e-?mail|phone|ring|write to) me',
  'be (?:reached|contacted)',
  '^(?:my name is|name is)',
  '(?:s?he|they|ze|xe) ?/ ?(?:him|her|them|they|zir|xem)',
  `n[eé]e ${WORD}`,
];

const OF_BELIEF_AND_HEALTH = [
  `${SELF} (?:also |regularly )?(?:attends?|worships?|prays?|observes?|keeps?|go(?:es)? to|volunteers? at) ${upTo(3)}${WORSHIP}`,
  `member of (?:the |my )?${upTo(2)}(?:party|trade union|unison|unite|church|mosque|synagogue|congregation)$`,
  'wears? an? (?:hijab|headscarf|turban|kippah)',
  `(?:need|require)s? ${upTo(2)}(?:adjustments?|step-free)`,
  'wheelchair user$',
];

const DISCLOSURE = phrase(
  [IDENTITY, OF_AGE, OF_FAMILY, OF_ORIGIN, OF_NAME_AND_HOME, OF_BELIEF_AND_HEALTH].flat().join('|'),
);

/** Whether the clause says something personal of its writer, whatever else it holds. */
export function isDisclosure(clause: string): boolean {
  return DISCLOSURE.test(clause);
}
