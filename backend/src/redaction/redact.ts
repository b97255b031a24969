import { isDeepStrictEqual } from 'node:util';
import { RelayError, type Json } from '../support/index.ts';
import { failClosed } from './fail-closed.ts';
import { findInAll } from './find-spans.ts';
import { assertNoName, assertNoNameInRequest, knownSpellings } from './known-names.ts';
import { type Locator, locator } from './locate.ts';
import { nameFinder, type Spelling } from './name-finder.ts';
import { type RedactionOptions, rulesFrom } from './options.ts';
import { createMasker, type MaskedText, PLACEHOLDER } from './placeholders.ts';
import type { Range } from './span.ts';
import { mapStrings, type Path, stringsIn } from './strings.ts';

/** One string of the data as it leaves, and the spans of the original that were masked. */
export interface MaskedString extends MaskedText {
  path: Path;
}

/**
 * Data that may go to a model. The private fields mean that no other module can make one, and that
 * logging or serialising one never shows what was masked.
 */
class Redacted {
  readonly data: Json;
  readonly strings: readonly MaskedString[];
  readonly #originals: ReadonlyMap<string, string>;
  readonly #known: readonly Spelling[];
  readonly #locators = new Map<MaskedString, Locator>();

  constructor(
    data: Json,
    strings: MaskedString[],
    originals: ReadonlyMap<string, string>,
    known: Spelling[],
  ) {
    this.data = data;
    this.strings = strings;
    this.#originals = originals;
    this.#known = known;
  }

  /** Puts the masked text back. Undefined if the text holds a placeholder this call did not issue. */
  restore(text: string): string | undefined {
    if (text.match(PLACEHOLDER)?.some((found) => !this.#originals.has(found))) return undefined;
    return text.replace(PLACEHOLDER, (found) => this.#originals.get(found) ?? found);
  }

  /**
   * Where a passage quoted from the masked text first occurs in the original string: the one at
   * `path`, or else the longest. Only white space and the styles of quotes and dashes may differ.
   */
  locate(quote: string, path?: Path): Range | undefined {
    const string = path
      ? this.strings.find((each) => isDeepStrictEqual(each.path, path))
      : this.strings.toSorted((a, b) => b.masked.length - a.masked.length)[0];
    if (!string) return undefined;
    const locate = this.#locators.get(string) ?? locator(string);
    this.#locators.set(string, locate);
    return locate(quote);
  }

  /**
   * The last check before a request leaves, on its whole JSON body. Throws `redaction_failed` if a
   * known name is in it. `fixed` lists the values in it that are the same in every request, such as
   * the model's id and the prompt, so that a sender called Claude is not refused.
   */
  assertNoNameIn(request: string, fixed: readonly (string | object)[] = []): void {
    failClosed(() => {
      assertNoNameInRequest(request, this.#known, fixed);
    });
  }
}

export type { Redacted };

/**
 * Masks every string value. Throws `redaction_failed` rather than let a known name through, and
 * `no_parties_found` for a contract whose parties it cannot find.
 */
export function redact(data: Json, options: RedactionOptions): Redacted {
  return failClosed(() => {
    const rules = rulesFrom(options);
    const known = knownSpellings(rules);
    const findKnown = nameFinder(known);
    const texts = stringsIn(data).map(({ text }) => text);
    const { spans, hasParties } = findInAll(texts, rules, known);
    const lacksParties = rules.profile === 'contract' && !hasParties;
    if (lacksParties && texts.every((text) => findKnown(text).length === 0)) throw noPartiesFound();

    const { mask, originals } = createMasker();
    const strings: MaskedString[] = [];
    const masked = mapStrings(data, (text, path) => {
      const result = mask(text, spans[strings.length] ?? []);
      assertNoName(result.masked, findKnown);
      strings.push({ path, ...result });
      return result.masked;
    });
    return new Redacted(masked, strings, originals, known);
  });
}

/** For a policy that opts out of redaction by name. */
export function unredacted(data: Json): Redacted {
  const lookalikes = JSON.stringify(data).match(PLACEHOLDER) ?? [];
  const strings = stringsIn(data).map(({ path, text }) => ({ path, masked: text, spans: [] }));
  return new Redacted(data, strings, new Map(lookalikes.map((found) => [found, found])), []);
}

function noPartiesFound(): RelayError {
  return new RelayError(
    'no_parties_found',
    'No party’s name was found in the contract, so it could not be masked and nothing was sent.',
    'Check that the document is a contract and give its parties’ names, or review it by hand.',
  );
}
