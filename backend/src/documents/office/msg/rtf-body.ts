import { decompressRTF } from '@kenjiuno/decompressrtf';
import type { Message } from '../../message.ts';
import { join } from '../passage.ts';
import { startReading } from '../reading.ts';
import { checkSize, damaged, type Meter } from '../refusals.ts';
import { createCharacters, type Encoding } from '../rtf/characters.ts';
import { isGroup, parseRtf, valueOf, type Group } from '../rtf/parse-rtf.ts';
import { readStories } from '../rtf/read-rtf.ts';

const USUAL_EXPANSION = 4;

/** Outlook often keeps a body only as RTF, which may wrap the HTML that was sent. */
export function readRtfBody(stored: Buffer, meter: Meter): Pick<Message, 'plain' | 'html'> {
  const document = parseRtf(expand(stored), meter);
  if (valueOf(document, 'fromhtml')) return { plain: '', html: unwrapHtml(document) };
  const { body, notes } = readStories(document, { ...startReading(), meter });
  return { plain: join([body, ...notes]).text, html: '' };
}

function expand(stored: Buffer): Buffer {
  const kind = stored.toString('latin1', 8, 12);
  if (kind === 'MELA') return stored.subarray(16);
  // The library trusts the stated length, and works in arrays of numbers.
  if (kind !== 'LZFu' || stored.readUInt32LE() + 4 > stored.length) throw damaged();
  checkSize('characters', stored.length * USUAL_EXPANSION);
  return Buffer.from(decompressRTF([...stored]));
}

/** As [MS-OXRTFEX] has it: tags lie in `\htmltag` groups, and `\htmlrtf` marks what only RTF needs. */
function unwrapHtml(document: Group): string {
  const characters = createCharacters(document);
  let html = '';

  function visit(group: Group, inherited: Encoding & { rtfOnly?: boolean }): void {
    const isTag = group.kind === 'htmltag';
    if ((group.optional && !isTag) || /^(?:fonttbl|colortbl|stylesheet)$/.test(group.kind)) return;
    const state = isTag ? { fallbackBytes: inherited.fallbackBytes, font: -1 } : { ...inherited };
    for (const node of group.nodes) {
      if (isGroup(node)) {
        visit(node, state);
        continue;
      }
      const text = characters.read(node, state);
      const word = typeof node === 'string' ? undefined : node;
      if (word?.word === 'htmlrtf') state.rtfOnly = word.value !== 0;
      else if (!state.rtfOnly) html += word?.word === 'par' ? '\n' : text;
    }
    characters.endGroup();
  }

  visit(document, {});
  return html;
}
