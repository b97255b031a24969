import { overlap, stemsOf } from './choose-option.ts';
import { PLACEHOLDER } from './material.ts';

const INSTRUCTION = 'Quote one passage from the data, word for word.';
const OPTIONAL = 'Leave it empty if there is none.';

/**
 * A passage ends with its sentence, at a blank line that is not a page break within one, or before a list item or clause number. Other
 * line breaks are taken for wrapping, unless the line is too short to have been wrapped.
 */
const BREAK =
  /(?<=[^\s\d][.!?]|\d{2}\.)\s+(?=[\p{Lu}\d[("“])|\n\n+(?![\n\p{Ll}])|\n(?=[-•*] |\(\w\) |\d+\.\d* )|(?<=^.{1,40})\n|(?<=^.{1,70})\n(?=\p{Lu})/mu;

export interface PassageRequest {
  /** What the passage should be about. */
  topic: string;
  optional: boolean;
}

export function readPassageRequest(description = ''): PassageRequest | undefined {
  const lines = description.split('\n');
  const last = lines.pop() ?? '';
  if (!last.startsWith(INSTRUCTION)) return undefined;
  return { topic: lines.join('\n'), optional: last.endsWith(OPTIONAL) };
}

export function splitPassages(document: string): string[] {
  return document
    .split(BREAK)
    .map((passage) => passage.replace(/^\s*(?:[-•*] |\d+\.\d* )?/, '').trim())
    .filter((passage) => /\p{L}/u.test(passage));
}

export interface Ranked {
  passage: string;
  shared: number;
  /** The part of the topic's words that the passage has, from 0 to 1. */
  share: number;
}

/** Best first. A word counts for less the more passages have it, and a heading yields to a sentence. */
export function rankPassages(passages: string[], topic: string): Ranked[] {
  const wanted = stemsOf(topic);
  const found = passages.map((passage) => ({
    passage,
    stems: [...stemsOf(passage.replace(PLACEHOLDER, '')).intersection(wanted)],
  }));
  const holders = Map.groupBy(
    found.flatMap(({ stems }) => stems),
    (stem) => stem,
  );
  const weigh = (stem: string) => 1 + 1 / (holders.get(stem)?.length ?? 1);
  return found
    .map(({ passage, stems }) => ({
      passage,
      shared: stems.length,
      share: stems.length / Math.max(1, wanted.size),
      score: stems.reduce((sum, stem) => sum + weigh(stem), /[.;]$/.test(passage) ? 0.5 : 0),
    }))
    .sort((a, b) => b.score - a.score);
}

/** Whether the words include all those of a property's name, such as `fee` for `fee_clause`. */
export function isNamedIn(words: Set<string>, name: string): boolean {
  const named = stemsOf(name.replace(/_clause$/, ''));
  return named.size > 0 && named.isSubsetOf(words);
}

/** Parties are taken to be the first two organisations that were masked, the client first. */
function quoteParty(document: string, name: string): string | undefined {
  if (!/(?:party|client|customer|supplier)(?:_name|_[ab12])?$/.test(name)) return undefined;
  const [first, second] = new Set(document.match(/\[ORG_\d+\]/g));
  const isOther = /counter|other|second|supplier|_[b2]$/.test(name);
  return isOther ? (second ?? first) : first;
}

export function quotePassage(document: string, name: string, request: PassageRequest): string {
  const party = quoteParty(document, name);
  if (party !== undefined) return party;
  const ranked = rankPassages(splitPassages(document), `${name} ${request.topic}`);
  // Later sentences of a description tend to say what is usual, which is not what is sought.
  const [sought = ''] = request.topic.split(/(?<=\.)\s/);
  const fitsWell = ({ passage }: Ranked) => {
    const words = stemsOf(passage);
    const shared = overlap(sought, words);
    return isNamedIn(words, name) || (shared >= 2 && shared * 2 >= stemsOf(sought).size);
  };
  return (request.optional ? ranked.find(fitsWell) : ranked[0])?.passage ?? '';
}
