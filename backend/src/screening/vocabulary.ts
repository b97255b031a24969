// Closed classes of words, as parts of regular expressions. Every repeat is bounded.

const { raw } = String;

/** Alternatives parted by white space. An underscore is a space or a hyphen. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/\s+/).join('|').replaceAll('_', '[ -]')})`;
}

/** Matches whole words, in any letter case. */
export function phrase(source: string, flags = ''): RegExp {
  return new RegExp(raw`(?<![\p{L}\p{N}])(?:${source})(?![\p{L}\p{N}])`, `iu${flags}`);
}

/** Matches a whole text, in any letter case. */
export function whole(source: string): RegExp {
  return new RegExp(`^(?:${source})$`, 'iu');
}

export const COUNT = anyOf(raw`\d{1,2} one two three four five six seven eight nine ten`);
const TENS = anyOf('twenty thirty forty fifty sixty seventy eighty');
export const YEARS_OF_AGE = raw`(?:[1-9]\d|${TENS}(?:[ -]${COUNT})?|(?:six|seven|eigh|nine)teen)`;

export const DEMONYM = anyOf(`
  afghan african albanian algerian american angolan arab argentin(?:e|ian) armenian asian australian
  austrian azerbaijani bahraini bangladeshi barbadian belarusian belgian bengali bolivian bosnian
  brazilian british briton bulgarian burmese cambodian cameroonian canadian caribbean chilean chinese
  colombian congolese croatian cuban cypriot czech danish dominican dutch ecuadorian egyptian emirati
  english eritrean estonian ethiopian european filipin[oa] finnish french gambian georgian german
  ghanaian greek guyanese haitian hungarian icelandic indian indonesian iranian iraqi (?:northern_)?irish
  israeli italian ivorian jamaican japanese jordanian kazakh kenyan (?:south_)?korean kosovan kurdish
  kuwaiti latvian lebanese libyan lithuanian malawian malaysian maltese mauritian mexican moldovan
  mongolian moroccan namibian nepal(?:i|ese) new_zealander nigerian norwegian pakistani palestinian
  peruvian polish portuguese punjabi romanian russian rwandan saudi scottish senegalese serbian
  sierra_leonean singaporean slovak(?:ian)? slovenian? somali south_african spanish sri_lankan sudanese
  swedish swiss syrian taiwanese tanzanian thai trinidadian tunisian turkish ugandan ukrainian
  uruguayan uzbek venezuelan vietnamese welsh yemeni zambian zimbabwean andorran bahamian belizean beninese
  bhutanese botswanan bruneian burkinab[eé] burundian chadian costa_rican djiboutian fijian gabonese
  grenadian guatemalan guinean honduran hong_konger kyrgyz laotian liberian luxembourgish macedonian
  malagasy maldivian malian mauritanian montenegrin mozambican nicaraguan nigerien omani panamanian
  paraguayan persian puerto_rican qatari roma salvadoran samoan swazi tajik tamil tibetan togolese
  tongan turkmen`);

export const FAITH = anyOf(`
  agnostic anglican atheist baha'?i baptist buddhist (?:roman_)?catholic christian evangelical hindu
  humanist jain jehovah's_witness jew(?:ish)? methodist mormon muslim pagan pentecostal presbyterian
  protestant quaker rastafarian sikh`);

/** What a person may be, as an adjective. */
export const STATUS = anyOf(`
  (?:un|re)?married divorced widowed cohabiting pregnant disabled dyslexic dyspraxic autistic
  diabetic epileptic asthmatic deaf neurodiver(?:gent|se) (?:visually|hearing)_impaired
  partially_sighted hard_of_hearing gay lesbian bisexual queer heterosexual transgender non_?binary
  nonbinary (?:fe)?male mixed_race hispanic latin[oax] caucasian bame middle_aged (?:semi_)?retired`);

/** The same, but with everyday meanings too: "single sign-on", "white paper". */
export const LOOSE_STATUS = anyOf(`
  single separated engaged young mature older black white blind trans straight orthodox religious`);

export const CHILDREN = anyOf(
  '(?:grand|step)?(?:child(?:ren)?|kids?|sons?|daughters?) bab(?:y|ies) twins toddlers? teenagers? newborn boys girls depend[ae]nts',
);
export const PARENT = anyOf('(?:grand|step)?(?:mother|father|mum|mom|dad|parent)');
export const RELATIVE = `(?:${CHILDREN}|${PARENT}s?|${anyOf(
  'wife husband spouse partner fianc[eé]e? girlfriend boyfriend family brothers? sisters? relatives? in_laws little_ones? eldest youngest',
)})`;

export const CONDITION = anyOf(`
  disabilit(?:y|ies) dyslexia dyspraxia dyscalculia autism asperger'?s adhd diabetes epilepsy asthma
  cancer leukaemia chemotherapy depression anxiety bipolar ptsd ocd schizophrenia hiv arthritis
  multiple_sclerosis cerebral_palsy crohn's fibromyalgia endometriosis migraines? long_covid stammer
  (?:hearing|sight)_(?:loss|aids?) impairments? wheelchair guide_dog illness(?:es)? ill_health surgery
  stroke heart_attack injury burnout menopause pregnancy miscarriage ivf syndrome disorder disease
  bad_back chronic (?:health|medical|heart|back|term)_(?:conditions?|problems?|issues?|reasons) mental_health`);

export const WORD = raw`[\p{L}\d'-]{1,25}`;
export const upTo = (count: number) => `(?:${WORD} ){0,${count}}?`;
export const DEGREE = `(?:${anyOf(raw`
  happily recently newly now currently also proud(?:ly)? practi[sc]ing devout committed observant
  active registered openly severely profoundly partially dual naturali[sz]ed native working busy
  full_time stay_at_home \w{1,5}_(?:months|weeks)`)} ){0,2}`;
export const AGE = raw`${YEARS_OF_AGE}[ -]?(?:(?:years?|yrs?)[ -](?:old|of age|young)|y/?o)`;
/** "I am 34" is an age. "I am 100% sure" and "turned 20 leads" are not. */
export const NOT_A_COUNT = raw`(?! ?(?:[%+/-]|\.\d|(?!and\b|but\b|with\b|now\b|this\b|next\b|last\b|in\b|i\b)\p{L}))`;
