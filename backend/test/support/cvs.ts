import * as fc from 'fast-check';

const list = (text) => text.split(/\s*[;\n]\s*/).filter(Boolean);

const NAMES =
  list(`Ruby Sage; Will Swift; Julia Jenkins; Faith Church; Christian French; Zoë O'Brien-Smith
  Nguyễn Văn An; María de la Cruz; Tom Young; Chidi Okonkwo; Priya Raman; Grant May; Анна Иванова; Li Wei`);
const SKILLS =
  list(`Python; Ruby; Ruby on Rails; Sage; Sage 50; Xero; Swift; Julia; Jenkins; C++; C#; R; Go
  ASP.NET; Node.js; Health and Safety; family law; payroll for 40 staff; right to work checks; French
  Mandarin; ISO 27001; IFRS 16; single sign-on; child protection; diabetes care; mental health first aid
  grant writing; maternity pay; immigration law; Six Sigma Black Belt; email marketing; Power BI; MIG welding
  forklift licence; British Sign Language; disability awareness; phlebotomy; contact centres; St John first aid`);
const JOBS = list('accountant; developer; nurse; paralegal; welder; teacher; office manager');
const HEADINGS = list(
  'Skills; KEY SKILLS; Technical skills:; Core competencies; What I bring; ## Tools',
);

const PRONOUNS = [
  { they: 'she', their: 'her', them: 'her', title: 'Mrs' },
  { they: 'he', their: 'his', them: 'him', title: 'Mr' },
];

const person = fc.record({
  name: fc.constantFrom(...NAMES),
  pronouns: fc.constantFrom(...PRONOUNS),
  age: fc.integer({ min: 18, max: 68 }),
  street: fc.constantFrom('4 Elm Close', 'Flat 2, 118 Old Kent Road', '27 Mill Lane'),
  town: fc.constantFrom('Leeds', 'Newcastle upon Tyne', 'Bath'),
  postcode: fc.constantFrom('ZE9 9ZZ', 'E99 1AA'),
  nationality: fc.constantFrom('British', 'Irish', 'Nigerian', 'Sri Lankan'),
  family: fc.constantFrom('married with two children', 'single', 'divorced', 'a mother of three'),
  more: fc.constantFrom(
    '',
    'I have epilepsy.',
    'I am a practising Hindu.',
    'I am on parental leave.',
  ),
});

const career = fc.record({
  job: fc.constantFrom(...JOBS),
  skills: fc.uniqueArray(fc.constantFrom(...SKILLS), { minLength: 5, maxLength: 9 }),
  heading: fc.constantFrom(...HEADINGS),
  separator: fc.constantFrom(', ', '\n', '\n• ', ' | ', '; '),
  layout: fc.constantFrom('labels', 'table', 'letterhead', 'letter', 'biography'),
  finish: fc.constantFrom('plain', 'upper', 'lower', 'crlf', 'spaced', 'wrapped'),
});

function fields(who, gap) {
  const { name, age, street, town, postcode, nationality, family, pronouns } = who;
  return Object.entries({
    Name: `${pronouns.title} ${name}`,
    'Date of birth': `3 March ${2026 - age}`,
    Address: `${street}, ${town} ${postcode}`,
    Nationality: nationality,
    'Marital status': family,
  }).map((field) => field.join(gap));
}

const LAYOUTS = {
  labels: (who, job, body) => [
    who.name,
    'Profile',
    `A careful ${job}. ${who.more}`,
    ...body,
    'Personal details',
    ...fields(who, ': '),
  ],
  table: (who, job, body) => [
    'Curriculum Vitae',
    ...fields(who, '\t'),
    'Summary',
    `Senior ${job}.`,
    ...body,
  ],
  letterhead: (who, job, body) => [
    who.name.toUpperCase(),
    who.street,
    who.town,
    who.postcode,
    `07700 9001${who.age} | someone${who.age}@mail.example | Age ${who.age}`,
    'Profile',
    `I am a ${who.age}-year-old ${who.nationality} ${job} who enjoys a busy office.`,
    ...body,
  ],
  letter: (who, job, body) => [
    'Dear Hiring Manager,',
    `My name is ${who.name} and I have worked as a ${job} for six years. I am ${who.age} years old and live at ${who.street}, ${who.town}. I am ${who.family}. I am a ${who.nationality} citizen. ${who.more} I can start in a month.`,
    ...body,
    'Yours faithfully,',
    who.name,
  ],
  biography: ({ name, age, town, pronouns: { they, their, them } }, job, body) => [
    `${name} (${they}/${them})`,
    'About',
    `${name.split(' ')[0]} is a ${job} based in ${town}. Born in ${2026 - age}, ${they} has trained ${their} whole team. Colleagues trust ${them} with hard problems.`,
    ...body,
  ],
};

const FINISHES = {
  plain: (text) => text,
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  crlf: (text) => text.replaceAll('\n', '\r\n'),
  spaced: (text) => text.replaceAll('\n', ' \n\n'),
  wrapped: (text) =>
    text.replace(/^.{0,200}\. .*$/gm, (line) => line.replace(/(.{60,}?) /g, '$1\n')),
};

function write(who, { job, skills, heading, separator, layout, finish }) {
  const body = [
    'Experience',
    'Team leader, Fixture & Sons Ltd, 2019 to 2024',
    `- Used ${skills[0]} every day.`,
    heading,
    skills.slice(1).join(separator),
  ];
  return { text: FINISHES[finish](LAYOUTS[layout](who, job, body).join('\n')), names: [who.name] };
}

/** One career written up for two people who may differ in everything else. */
export async function sampleCvs(seed, count) {
  const drawn = await fc.sample(fc.tuple(career, person, person), { seed, numRuns: count });
  return drawn.map(([work, a, b]) => ({
    skills: work.skills,
    cv: write(a, work),
    other: write(b, work),
  }));
}
