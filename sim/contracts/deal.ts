import { cycle, type Random } from '../support/random.ts';

const FIRMS = [
  'Quillmere',
  'Brackenfold',
  'Tarnwick',
  'Ossory Vale',
  'Hollowmarch',
  'Fenwright & Daske',
  'Larkhollow',
  'Vantreece',
  'Corrowmede',
  'Wexmoor',
  'Ildenby',
] as const;
const CLIENT_TRADES = ['Foods', 'Logistics', 'Homes', 'Healthcare', 'Retail'] as const;
const OTHER_TRADES = ['Solutions', 'Group', 'Partners', 'Systems', 'Industries'] as const;
const STREETS = ['Specimen Street', 'Mockford Road', 'Testwell Lane', 'Fixture Way'] as const;
const TOWNS = ['Leeds LS99', 'Bristol BS97', 'Norwich NR98', 'Derby DE98'] as const;
const SIGNATORIES = [
  'Maren Testwell',
  'Tomás Mockford',
  'Imani Stubbington-Fake',
  'Dev Samplewood',
  'Ruth Dummerfield',
] as const;

export interface Party {
  name: string;
  shortName: string;
  companyNumber: string;
  address: string;
  signatory: string;
}

/** What a careful reader would take from the contract. Null where it is silent. */
export interface Terms {
  startDate: string;
  termMonths: number;
  noticeDays: number;
  fee: number | null;
  liabilityCap: number | null;
  governingLaw: string;
}

export function inventParties(random: Random): [client: Party, counterparty: Party] {
  const party = (index: number, trade: string): Party => ({
    name: `${cycle(FIRMS, index)} ${trade} ${random.pick(['Limited', 'Limited', 'Ltd', 'plc'])}`,
    shortName: cycle(FIRMS, index),
    companyNumber: String(99_000_000 + random.below(1_000_000)),
    address: `${1 + random.below(90)} ${random.pick(STREETS)}, ${random.pick(TOWNS)} ${1 + random.below(9)}ZZ`,
    signatory: cycle(SIGNATORIES, index),
  });
  const first = random.below(FIRMS.length);
  return [
    party(first, random.pick(CLIENT_TRADES)),
    party(first + 1 + random.below(4), random.pick(OTHER_TRADES)),
  ];
}

/** The date follows from the number, so that no two contracts read the same once masked. */
export function inventTerms(random: Random, number: number) {
  const fee = 6000 + 500 * random.below(180);
  return {
    startDate: new Date(Date.UTC(2026, 9, 24 + number)).toISOString().slice(0, 10),
    termMonths: random.pick([12, 18, 24, 36]),
    noticeDays: random.pick([30, 60, 90]),
    fee,
    liabilityCap: fee * random.pick([2, 3, 5]),
    governingLaw: 'England and Wales',
  } satisfies Terms;
}

export const pounds = (sum: number) => `£${sum.toLocaleString('en-GB')}`;

export function longDate(isoDate: string): string {
  return new Date(isoDate).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
}
