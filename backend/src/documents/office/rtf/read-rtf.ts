import { WHITE } from '../look.ts';
import { noteMarks } from '../notes.ts';
import { assemble, join, paragraph, type OfficeText, type Stories } from '../passage.ts';
import type { Reading } from '../reading.ts';
import { createCharacters } from './characters.ts';
import { flatten, groups, parseRtf, valueOf, type Group } from './parse-rtf.ts';
import { readStory, type Context } from './read-story.ts';
import { readColours, readLists } from './tables.ts';

export function readRtf(bytes: Buffer, reading: Reading): OfficeText {
  return assemble('rtf', readStories(parseRtf(bytes, reading.meter), reading), reading);
}

export function readStories(document: Group, reading: Reading): Stories {
  const characters = createCharacters(document);
  const paper = groups(document, 'shp').length ? undefined : WHITE;
  const marks = { footnote: noteMarks('decimal'), endnote: noteMarks('lowerRoman') };
  const words = new Set(flatten(document).map((node) => typeof node !== 'string' && node.word));
  const shownOn: Record<string, boolean> = { l: words.has('facingp'), f: words.has('titlepg') };
  const apart: Omit<Stories, 'body'> = { headers: [], notes: [], footers: [] };

  const context: Context = {
    ...reading,
    characters,
    colours: readColours(document),
    lists: readLists(document, characters),
    cite(note, fallbackBytes) {
      const mark = marks[valueOf(note, 'ftnalt') ? 'endnote' : 'footnote']();
      apart.notes.push(
        join([paragraph(mark), readStory(note, context, fallbackBytes, paper)], ' '),
      );
      return mark;
    },
    margin(group, fallbackBytes) {
      const passage = readStory(group, context, fallbackBytes, paper);
      if (shownOn[group.kind.slice('header'.length)] === false) reading.hidden.push(passage.text);
      else apart[group.kind.startsWith('header') ? 'headers' : 'footers'].push(passage);
    },
  };
  return { body: readStory(document, context, undefined, paper), ...apart };
}
