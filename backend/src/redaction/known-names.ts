import { RelayError } from '../support/index.ts';
import { isEnglish, kindOf } from './dictionary.ts';
import { nameFinder, type Spelling } from './name-finder.ts';
import type { Rules } from './options.ts';
import { PLACEHOLDER } from './placeholders.ts';
import type { SpanFinder } from './span.ts';
import { firmSpellings, looksLikeFirm, personSpellings } from './spellings.ts';

/** Bounds the work done at each word of the text. */
const LONGEST_NAME = 256;

/** Every spelling of the given names that must not leave. */
export function knownSpellings({ names, profile }: Rules): Spelling[] {
  if (names.some((name) => name.length > LONGEST_NAME)) {
    throw new RelayError(
      'redaction_failed',
      `A known name is longer than ${LONGEST_NAME} characters, so nothing was sent.`,
      'Check that the field which supplies names holds one name, or deal with this item by hand.',
    );
  }
  return names.flatMap((given) => {
    // An address given as a name belongs to the pattern layer. Its "co" and "uk" name nobody.
    const name = given.replace(/@\S*/g, '');
    if (profile === 'person') return personSpellings(name);
    return looksLikeFirm(name) ? firmSpellings(name) : personSpellings(name).map(spareProse);
  });
}

/** Lets a one-word spelling pass in lower case if it is an English word. */
function spareProse(spelling: Spelling): Spelling {
  const isProse = spelling.parts.length === 1 && isEnglish(kindOf(spelling.parts.join('')));
  return isProse ? { ...spelling, needsCapital: true } : spelling;
}

export function assertNoName(masked: string, findNames: SpanFinder): void {
  // Placeholders are blanked first: a sender may be called "Person" or "Email".
  if (findNames(masked.replace(PLACEHOLDER, '#')).length === 0) return;
  throw new RelayError(
    'redaction_failed',
    'A known name was still in the text after redaction, so nothing was sent.',
    'Check that the prompt does not hold the name. If not, deal with this item by hand and report the fault without the text.',
  );
}

export function assertNoNameInRequest(
  request: string,
  spellings: readonly Spelling[],
  fixed: readonly (string | object)[],
): void {
  if (spellings.length === 0) return;
  const varying = fixed.reduce<string>(
    (text, each) => text.replaceAll(JSON.stringify(each), '#'),
    request,
  );
  // A request's own keys and values, such as "text" and "user", are lower-case English.
  assertNoName(unescapeJson(varying), nameFinder(spellings.map(spareProse)));
}

/** The data is JSON inside a JSON string, where a line break in a name reads `\\n`. */
function unescapeJson(text: string): string {
  return text.replace(
    /\\{1,2}(?:u([\da-f]{4})|([nrtfb]))|\\{1,4}/gi,
    (_, hex?: string, space?: string) => {
      if (hex) return String.fromCharCode(parseInt(hex, 16));
      return space && /[nrtfb]/.test(space) ? '\n' : `#${space ?? ''}`;
    },
  );
}
