import { fromSymbolFont } from './symbols.ts';

/** How a run of text is drawn. Colours are six hexadecimal digits. */
export interface Look {
  vanished?: boolean;
  points?: number;
  /** Absent when automatic, which always contrasts. */
  colour?: string;
  /** Absent when not known, as over a picture: the text then counts as seen. */
  background?: string;
  font?: string;
  raised?: boolean;
  struck?: boolean;
}

export const WHITE = 'ffffff';
const MOST_UNREADABLE_POINTS = 2;
const LEAST_CONTRAST = 16;

export function isUnseen({ vanished, points, colour, background }: Look): boolean {
  if (vanished || (points !== undefined && points <= MOST_UNREADABLE_POINTS)) return true;
  if (!colour || !background) return false;
  const channel = (hex: string, at: number) => parseInt(hex.slice(at, at + 2), 16);
  return [0, 2, 4].every(
    (at) => Math.abs(channel(colour, at) - channel(background, at)) < LEAST_CONTRAST,
  );
}

/** Raised digits stay raised, or 10² would read as 102. */
export function shownAs(characters: string, { font, raised }: Look): string {
  const text = fromSymbolFont(characters, font);
  return raised ? text.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit))) : text;
}
