import { isUnseen, shownAs, type Look } from './look.ts';
import { join, paragraph, row, type Passage } from './passage.ts';
import type { Reading } from './reading.ts';
import { checkSize } from './refusals.ts';

/** Collects one flow of text, such as the body or a note. Depth counts the tables around a paragraph. */
export function createStory({ hidden, meter }: Reading) {
  const outside = { passages: new Array<Passage>(), cells: new Array<Passage>() };
  const tables: (typeof outside)[] = [];
  let text = '';
  let unseen = '';
  let isStruck = false;
  let anchored: Passage[] = [];

  /** Rows left open further in are closed, so that a malformed table loses nothing. */
  function at(depth: number): typeof outside {
    checkSize('depth', depth);
    while (tables.length < depth) tables.push({ passages: [], cells: [] });
    while (tables.length > Math.max(depth, 0)) closeRow();
    return tables.at(-1) ?? outside;
  }

  function closeRow(): void {
    const { cells = [], passages = [] } = tables.pop() ?? {};
    (tables.at(-1) ?? outside).passages.push(row([...cells, join(passages)]));
  }

  function endUnseen(): void {
    if (unseen) hidden.push(unseen);
    unseen = '';
  }

  /** A redline made by formatting is no tracked change, yet its old words must not pass for live. */
  function setStruck(struck = false): void {
    if (struck !== isStruck) text += struck ? '[struck out: ' : ']';
    isStruck = struck;
  }

  function write(characters: string, look: Look = {}): void {
    meter('characters', characters.length);
    const shown = shownAs(characters, look);
    if (isUnseen(look)) {
      unseen += shown;
      // White or tiny spaces still part the words around them.
      if (!look.vanished && /\s/.test(shown)) text += ' ';
    } else if (shown) {
      endUnseen();
      if (isStruck || shown.trim()) setStruck(look.struck);
      text += shown;
    }
  }

  function endParagraph(depth = 0, label = ''): void {
    meter('paragraphs', 1);
    meter('characters', label.length);
    endUnseen();
    setStruck(false);
    at(depth).passages.push(paragraph(text, label), join(anchored));
    text = '';
    anchored = [];
  }

  return {
    write,
    endParagraph,
    hasText: () => /\S/.test(text),
    /** A text box follows the paragraph that it hangs from, and does not split it. */
    anchor: (passage: Passage) => void anchored.push(passage),
    endCell(depth: number): void {
      if (text || anchored.length) endParagraph(depth);
      const { cells, passages } = at(depth);
      cells.push(join(passages.splice(0)));
    },
    endRow: (depth: number) => void at(depth - 1),
    finish(): Passage {
      endParagraph();
      return join(outside.passages);
    },
  };
}
