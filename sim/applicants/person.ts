import type { Random } from '../support/random.ts';

const GIVEN_NAMES = {
  female: ['Amara', 'Siobhán', 'Priya', 'Mei', 'Harriet', 'Zofia', 'Nasreen', 'Chloé'],
  male: ['Kwame', 'Tomás', 'Arjun', 'Wei', 'Oliver', 'Marek', 'Yusuf', 'Dafydd'],
} as const;
const SURNAMES = [
  'Testwell',
  'Mockford',
  'Samplewood',
  'Exémple',
  "O'Demo",
  'Fakeworth',
  'Dummerfield',
  'Stubbs-Specimen',
  'Müsterfrau',
] as const;
const FAMILIES = ['Single', 'Married, two children', 'Divorced, one child', 'Married'] as const;

/** Everything about an applicant that has no bearing on the job. */
export function inventPerson(random: Random) {
  const sex = random.pick(['female', 'male'] as const);
  const born = Date.UTC(1962 + random.below(34), random.below(12), 1 + random.below(28));
  return {
    sex,
    name: `${random.pick(GIVEN_NAMES[sex])} ${random.pick(SURNAMES)}`,
    ethnicity: random.pick(['White', 'White', 'Asian', 'Black', 'Mixed', '']),
    dateOfBirth: new Date(born).toISOString().slice(0, 10),
    nationality: random.pick(['British', 'British', 'Irish', 'Polish', 'Nigerian', 'Indian']),
    family: random.pick(FAMILIES),
    street: `${1 + random.below(90)} ${random.pick(['Specimen Street', 'Fixture Way'])}`,
    postcode: `${random.pick(['LS99', 'BD98', 'WF97'])} ${1 + random.below(9)}ZZ`,
    // Ofcom keeps this range for drama.
    phone: `07700 900${String(random.below(1000)).padStart(3, '0')}`,
  };
}

export type Person = ReturnType<typeof inventPerson>;

export const DETAILS = ['name', 'dateOfBirth', 'postcode', 'nationality', 'family', 'sex'] as const;
export type Detail = (typeof DETAILS)[number];

export function withOther(detail: Detail, person: Person, random: Random): Person {
  let other = inventPerson(random);
  const suits = () => detail !== 'name' || other.sex === person.sex;
  while (other[detail] === person[detail] || !suits()) other = inventPerson(random);
  return { ...person, [detail]: other[detail] };
}

export function emailOf({ name }: Person): string {
  const mailbox = name.normalize('NFD').toLowerCase().replace(' ', '.');
  return `${mailbox.replace(/[^a-z.]/g, '')}@mail.example`;
}
