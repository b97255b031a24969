import { cannotRead, checkSize } from './refusals.ts';

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const IRREGULAR: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};
const LATIN = 'abcdefghijklmnopqrstuvwxyz';
// Beyond the fifth, alphabetical and traditional Greek numbering differ.
const GREEK = 'αβγδε';
const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя';

function repeated(text: string, times: number): string {
  checkSize('labelCharacters', times);
  return text.repeat(times);
}

function roman(value: number): string {
  let rest = value;
  return ROMAN.map(([numeral, worth]) => {
    const times = Math.floor(rest / worth);
    rest %= worth;
    return repeated(numeral, times);
  }).join('');
}

/** After z, Word goes aa, bb, cc. */
function letters(alphabet: string, value: number): string {
  return repeated(
    alphabet.charAt((value - 1) % alphabet.length),
    Math.ceil(value / alphabet.length),
  );
}

/** After z, OpenDocument goes aa, ab, ac. */
function columns(value: number): string {
  return value ? columns(Math.floor((value - 1) / 26)) + LATIN.charAt((value - 1) % 26) : '';
}

function words(value: number): string {
  const then = (separator: string, rest: number) => (rest ? separator + words(rest) : '');
  if (value >= 1000) return `${words(Math.floor(value / 1000))} thousand${then(' ', value % 1000)}`;
  if (value >= 100) return `${words(Math.floor(value / 100))} hundred${then(' ', value % 100)}`;
  return UNITS[value] ?? `${TENS[Math.floor(value / 10) - 2] ?? ''}${then('-', value % 10)}`;
}

function ordinalWords(value: number): string {
  return words(value).replace(
    /[a-z]+$/,
    (last) => IRREGULAR[last] ?? `${last.replace(/y$/, 'ie')}th`,
  );
}

function ordinal(value: number): string {
  const isTeen = Math.floor(value / 10) % 10 === 1;
  return `${value}${(!isTeen && ['th', 'st', 'nd', 'rd'][value % 10]) || 'th'}`;
}

function chinese(value: number): string | undefined {
  if (value > 99) return undefined;
  const digit = (of: number) => '〇一二三四五六七八九'.charAt(of);
  if (value < 10) return digit(value);
  return `${value >= 20 ? digit(Math.floor(value / 10)) : ''}十${value % 10 ? digit(value % 10) : ''}`;
}

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const fullWidth = (value: number) =>
  String(value).replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)));
const enclosed = (first: number) => (value: number) =>
  value >= 1 && value <= 20 ? String.fromCharCode(first + value - 1) : String(value);

/** By their names in DOCX. */
const FORMATS = new Map(
  Object.entries<(value: number) => string | undefined>({
    none: () => '',
    bullet: () => '',
    decimal: String,
    decimalHalfWidth: String,
    decimalZero: (value) => String(value).padStart(2, '0'),
    '001, 002, 003, ...': (value) => String(value).padStart(3, '0'),
    '0001, 0002, 0003, ...': (value) => String(value).padStart(4, '0'),
    '00001, 00002, 00003, ...': (value) => String(value).padStart(5, '0'),
    lowerRoman: roman,
    upperRoman: (value) => roman(value).toUpperCase(),
    lowerLetter: (value) => letters(LATIN, value),
    upperLetter: (value) => letters(LATIN, value).toUpperCase(),
    lowerColumn: columns,
    upperColumn: (value) => columns(value).toUpperCase(),
    russianLower: (value) => letters(RUSSIAN, value),
    russianUpper: (value) => letters(RUSSIAN, value).toUpperCase(),
    'α, β, γ, ...': (value) => GREEK[value - 1],
    'Α, Β, Γ, ...': (value) => GREEK[value - 1]?.toUpperCase(),
    chicago: (value) => letters('*†‡§', value),
    ordinal,
    cardinalText: (value) => capital(words(value)),
    ordinalText: (value) => capital(ordinalWords(value)),
    hex: (value) => value.toString(16).toUpperCase(),
    numberInDash: (value) => `- ${value} -`,
    decimalFullWidth: fullWidth,
    decimalFullWidth2: fullWidth,
    decimalEnclosedCircle: enclosed(0x2460),
    decimalEnclosedCircleChinese: enclosed(0x2460),
    decimalEnclosedParen: enclosed(0x2474),
    decimalEnclosedFullstop: enclosed(0x2488),
    chineseCounting: chinese,
    chineseCountingThousand: chinese,
    japaneseCounting: chinese,
    taiwaneseCountingThousand: chinese,
    ideographTraditional: (value) => '甲乙丙丁戊己庚辛壬癸'[value - 1],
    aiueoFullWidth: (value) => 'アイウエオカキクケコサシスセソタチツテトナニヌネノ'[value - 1],
    ganada: (value) => '가나다라마바사아자차카타파하'[value - 1],
  }),
);

export function formatNumber(value: number, format: string): string {
  const text = Number.isSafeInteger(value) && value >= 0 ? FORMATS.get(format)?.(value) : undefined;
  if (text === undefined) throw cannotRead('clause numbers in an uncommon style');
  return text;
}

const CODES = new Map([
  ...'decimal upperRoman lowerRoman upperLetter lowerLetter ordinal cardinalText ordinalText hex chicago'
    .split(' ')
    .entries(),
  [11, 'japaneseCounting'],
  [14, 'decimalFullWidth'],
  [18, 'decimalEnclosedCircle'],
  [20, 'aiueoFullWidth'],
  [22, 'decimalZero'],
  [23, 'bullet'],
  [24, 'ganada'],
  [30, 'ideographTraditional'],
  [37, 'chineseCounting'],
  [39, 'chineseCountingThousand'],
  [58, 'russianLower'],
  [59, 'russianUpper'],
  [255, 'none'],
]);

/** The format that .doc and RTF know by this number. */
export function formatWithCode(code: number): string {
  return CODES.get(code) ?? 'unknown';
}
