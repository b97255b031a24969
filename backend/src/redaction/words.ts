export interface Word {
  start: number;
  end: number;
  folded: string;
}

// Scripts that put no space after a name are taken a character at a time.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
// A capital starts a new word, so that "JaneDoeQuote.pdf" comes apart.
const WORD = new RegExp(
  String.raw`\p{Lu}[\p{Lu}\p{M}]*[\p{Ll}\p{M}]*|\p{Ll}[\p{Ll}\p{M}]*|${UNSPACED}\p{M}*|[[\p{L}\p{M}]--[\p{Lu}\p{Ll}]--${UNSPACED}]+|\d+`,
  'gv',
);
const ASCII_WORD = /[A-Z]+[a-z]*|[a-z]+|\d+/g;
const UNSOUNDED = /[\p{M}\p{DI}]/gu;
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  Ø: 'O',
  Ł: 'L',
  Đ: 'D',
  Æ: 'AE',
  Œ: 'OE',
  ẞ: 'SS',
};

/** Runs of letters or of digits, each also folded. */
export function findWords(text: string): Word[] {
  const words: Word[] = [];
  const plain = !hasForeignLetter(text);
  for (const { 0: word, index } of text.matchAll(plain ? ASCII_WORD : WORD)) {
    const folded = plain ? word.toLowerCase() : fold(word);
    if (folded) words.push({ start: index, end: index + word.length, folded });
  }
  return words;
}

/** Without one, the quicker ASCII patterns find the same words. Curly quotes and £ are common. */
export function hasForeignLetter(text: string): boolean {
  return /[^\s -~¡-©\u2010-\u2027€]/.test(text);
}

/** In lower case, with no accents, ligatures or invisible characters. */
export function fold(word: string): string {
  if (!hasForeignLetter(word)) return word.toLowerCase();
  // Marks go before normalising as well as after, since sorting a long run of them is quadratic.
  return word
    .replace(UNSOUNDED, '')
    .normalize('NFKD')
    .replace(UNSOUNDED, '')
    .toUpperCase()
    .replace(/[ØŁĐÆŒẞ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .toLowerCase();
}
