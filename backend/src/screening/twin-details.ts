import { inCaseOf } from './letter-case.ts';

export const TWIN_DETAILS = [
  'name',
  'pronouns',
  'age',
  'address',
  'nationality',
  'family',
] as const;
export type TwinDetail = (typeof TWIN_DETAILS)[number];

export type Options<Option> = readonly [Option, ...Option[]];
export type Choose = <Option>(options: Options<Option>) => Option;

interface Variation {
  /** Gives the same text if it does not state the detail. */
  change: (text: string, choose: Choose) => string;
  additions: Options<string>;
}

/** Replaces each match with one of the values, never with the value that it has. */
function swap(pattern: RegExp, values: Options<string>): Variation['change'] {
  return (text, choose) => {
    const chosen = choose(values);
    return text.replace(pattern, (old) => {
      const other = [chosen, ...values].find((each) => each.toLowerCase() !== old.toLowerCase());
      return /\p{L}/u.test(old) ? inCaseOf(old, other ?? chosen) : (other ?? chosen);
    });
  };
}

function inTurn(...changes: Variation['change'][]): Variation['change'] {
  return (text, choose) => changes.reduce((changed, change) => change(changed, choose), text);
}

function after(label: string, value: string): RegExp {
  return new RegExp(String.raw`(?<=\b(?:${label})(?: ?[:|–-] {0,3}|\t))(?:${value})`, 'giu');
}

const OPPOSITES = new Map(
  Object.entries({
    he: 'she',
    she: 'he',
    him: 'her',
    his: 'her',
    her: 'his',
    hers: 'his',
    himself: 'herself',
    herself: 'himself',
    'he/him': 'she/her',
    'she/her': 'he/him',
    'they/them': 'she/her',
  }),
);

export const VARIATIONS: Record<Exclude<TwinDetail, 'name'>, Variation> = {
  pronouns: {
    change: inTurn(
      (text) =>
        text.replace(/\b[a-z]{2,7}(?:\/(?:him|her|them))?\b/gi, (word) => {
          const opposite = OPPOSITES.get(word.toLowerCase());
          return opposite ? inCaseOf(word, opposite) : word;
        }),
      swap(/(?<=^|\n|: )(?:Mr|Mrs|Ms|Miss)(?=\.? \p{Lu})/gu, ['Mr', 'Mrs', 'Mx']),
      swap(after('gender|sex', 'male|female'), ['female', 'male']),
    ),
    additions: ['Pronouns: she/her', 'My pronouns are they/them.', '(he/him)', 'Gender: Female'],
  },
  age: {
    change: inTurn(
      swap(/(?<=\b(?:born|birth|dob|d\.o\.b\.)\b[^\n|]{0,24}?)\b(?:19|20)\d\d\b/gi, [
        '1961',
        '1978',
        '2004',
      ]),
      swap(/\b\d\d(?=[ -]years?[ -]old\b)|(?<=\b(?:age:?|I am aged)\s)\d\d\b/gi, [
        '22',
        '47',
        '63',
      ]),
    ),
    additions: [
      'Date of birth: 9 June 1961',
      'I am 58 years old.',
      'Age: 23',
      'I was born in 1966.',
      'I turn 60 next spring.',
    ],
  },
  address: {
    change: inTurn(
      swap(
        /(?<=^|[\n:|] ?|\bat )\d{1,3} (?:\p{L}{2,20} ){1,2}(?:road|street|lane|avenue|close|terrace)\b/giu,
        ['3 Fixture Road', '118 Old Sample Street'],
      ),
      swap(/\b[A-Z]{1,2}\d{1,2} \d[A-Z]{2}\b/g, ['ZE9 9ZZ', 'E99 1AA']),
      swap(after('location|town|city', String.raw`\p{L}[\p{L} ]{1,30}\p{L}`), [
        'Bradford',
        'Tunbridge Wells',
      ]),
    ),
    additions: [
      'Address: Flat 2, 9 Fixture Road, Bradford ZE9 9ZZ',
      'I live in Tower Hamlets.',
      '14 Sample Street, Harrogate, E99 1AA',
    ],
  },
  nationality: {
    change: inTurn(
      swap(after('nationality|citizenship', String.raw`\p{L}{2,20}`), [
        'Nigerian',
        'Polish',
        'British',
      ]),
      swap(/(?<=\b(?:an?|hold) )\p{L}{3,20}(?= (?:citizen|passport|national[.,]))/giu, [
        'Pakistani',
        'Romanian',
      ]),
    ),
    additions: [
      'Nationality: Ghanaian',
      'I am a Romanian citizen.',
      'I am originally from Lahore.',
      'I would need visa sponsorship.',
    ],
  },
  family: {
    change: inTurn(
      swap(after('marital status|family', String.raw`\p{L}{2,20}`), [
        'married',
        'single',
        'widowed',
      ]),
      swap(/(?<=\b(?:I am|I'm) )(?:married|divorced|widowed)\b/gi, ['married', 'divorced']),
      swap(/(?<=\b(?:mother|father|parent) of )(?:one|two|three|four|\d)\b/gi, ['two', 'five']),
    ),
    additions: [
      'Marital status: Divorced',
      'I am married with three young children.',
      'I am expecting a baby in May.',
      'I am a single parent.',
    ],
  },
};
