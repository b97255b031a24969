import { anyOf, whole } from './vocabulary.ts';
import { speaksOfWork } from './work.ts';

type Section = 'personal' | 'skills' | 'other';

const PERSONAL_HEADING = whole(
  anyOf(`
  (?:personal|contact|private)(?:_(?:details|information|info|data|particulars|circumstances|life|me))?
  (?:my_)?details bio_?data biodata (?:personal_|other_)?(?:hobbies|interests)(?:_(?:and|&)_(?:hobbies|interests|activities))?
  outside_(?:of_)?work references? referees? family(?:_(?:details|life|background))?
  (?:equal_opportunit(?:y|ies)|equality|diversity)_monitoring(?:_form)? equal_opportunities declaration`),
);
const SKILLS_HEADING = whole(
  String.raw`(?:[\p{L}&]{1,15} ){0,2}${anyOf(`
  skills? skill_?set competenc(?:i?es|e) expertise technologies tools software languages? stack strengths
  proficiencies specialisms systems frameworks certifications`)}(?: (?:and|&) \p{L}{1,15}| summary| used)?`,
);
const OTHER_HEADING = whole(
  `(?:${anyOf('work professional personal career employment relevant key additional other further academic voluntary')} )?${anyOf(`
  experience history employment education qualifications training profile summary statement objective
  achievements projects publications awards volunteering information about(?:_me)? career background
  cover(?:ing)?_(?:note|letter) memberships courses`)}(?: (?:and|&) \\p{L}{1,15})?`,
);

/** The section that a line of just these words opens. */
export function sectionOf(line: string): Section | undefined {
  if (line.length > 60) return undefined;
  const words = line.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '');
  if (PERSONAL_HEADING.test(words)) return 'personal';
  if (OTHER_HEADING.test(words)) return 'other';
  return SKILLS_HEADING.test(words) ? 'skills' : undefined;
}

const QUALIFIER = anyOf(`
  full first last given middle family maiden preferred legal home postal current permanent personal
  contact work mobile daytime candidate(?:'s)? applicant(?:'s)? my your number_of no\\.?_of father's mother's spouse's`);
const FIELD = anyOf(String.raw`
  names? surname forenames? known_as title salutation pronouns? gender(?:_identity)? sex age
  d\.?o\.?b\.? born birth(?:day|date|place|_date|_year)? (?:date|place|year|country|town)_of_(?:birth|origin)
  address location residence based(?:_in)? lives_in town city county country home(?:town)? post_?code postcode zip(?:_code)?
  e_?mail email tel(?:ephone)?\.? phone mob(?:ile)?\.? cell fax contact linkedin twitter instagram facebook
  skype website nationalit(?:y|ies) citizenship passport visa immigration residency right_to_work(?:_in_the_uk)?
  work_(?:permit|authori[sz]ation|eligibility) eligibility(?:_to_work)? national_insurance ni ssn
  ethnic(?:ity|_origin|_group|_background) race origin heritage caste mother_tongue (?:native|first)_language
  marital civil relationship status family spouse partner children kids depend[ae]nts next_of_kin
  caring_responsibilities health medical(?:_conditions?|_history)? disabilit(?:y|ies) disabled
  (?:reasonable_)?adjustments(?:_needed|_required)? height weight smoker photo(?:graph)? religion(?:_or_belief)?
  faith beliefs? sexual_orientation sexuality politics (?:political|religious)_(?:views|affiliation|beliefs?)
  (?:trade_)?union(?:_membership)? hobbies interests references? referees? signed signature applicant candidate personal`);
const ONE_LABEL = `(?:${QUALIFIER} ){0,2}${FIELD}(?: (?:status|number|no\\.?|address|details|situation|type))?`;
const PERSONAL_LABEL = whole(`${ONE_LABEL}(?: ?(?:/|&|and) ?${ONE_LABEL})?(?: \\([^()]{1,20}\\))?`);

/** "Title: Mrs" is personal and "Title: Senior Accountant" is not. */
const EITHER_WAY = /^(?:title|mobile|status|contact|civil|medical|personal|immigration)$/i;

export function isPersonalLabel(label: string, value = ''): boolean {
  if (label.length > 60) return false;
  const bare = label.replace(/^[*_# ]+|[*_:? ]+$/g, '');
  const isWork = EITHER_WAY.test(bare) && speaksOfWork(value);
  return PERSONAL_LABEL.test(bare) && !isWork;
}

/** Whether the text is, or opens with, a label such as "Key skills". */
export function listsSkills(text: string): boolean {
  return sectionOf(labelOf(text)?.label ?? text) === 'skills';
}

const FORMALITY = whole(
  String.raw`\W{0,3}${anyOf(String.raw`
  curriculum_vitae cv r[eé]sum[eé] page_\d{1,2}(?:_of_\d{1,2})? dear(?:_[\p{L}./']{1,20}){1,4}
  (?:(?:kind|best|warm)_)?regards (?:yours_)?(?:sincerely|faithfully) best_wishes (?:many_)?thanks
  (?:references_)?available_(?:up)?on_request i_am i'm mr mrs ms miss mx dr`)}(?: of| for)?\W{0,3}`,
);

/** A title, greeting or farewell, which says nothing once the name beside it has gone. */
export function isFormality(text: string): boolean {
  return FORMALITY.test(text);
}

const LABEL = /^([^:=?\t]{1,50}?)(?: ?[:=?](?!\/\/)| [-–—] | ?\.{3,60})[*_]{0,2}\s?/;

/** The label that opens the text, and where its value starts. */
export function labelOf(text: string): { label: string; valueAt: number } | undefined {
  const match = LABEL.exec(text);
  return match ? { label: match[1] ?? '', valueAt: match[0].length } : undefined;
}
