import { chosenOption, createFields } from '../fields.ts';
import { createCounter, type List } from '../lists.ts';
import { BULLET, type Passage } from '../passage.ts';
import { notePicture, type Reading } from '../reading.ts';
import { cannotRead, checkEmbedded } from '../refusals.ts';
import { createStory } from '../story.ts';
import { checkBox } from '../symbols.ts';
import type { Characters } from './characters.ts';
import { applyControl, isRemoved, type Format } from './format.ts';
import { groups, isGroup, valueOf, type Control, type Group } from './parse-rtf.ts';

export interface Context extends Reading {
  characters: Characters;
  colours: (string | undefined)[];
  lists: Map<number | undefined, List>;
  /** Takes a note to read later, and gives its mark. */
  cite(note: Group, fallbackBytes?: number): string;
  /** Takes a header or footer. */
  margin(group: Group, fallbackBytes?: number): void;
}

const SKIPPED = new Set(
  'fonttbl colortbl stylesheet info listtable listoverridetable revtbl filetbl annotation atnid atnauthor nonshppict shprslt nonesttables sp xe tc txe objdata ftnsep ftnsepc aftnsep aftnsepc pntxta pntxtb'.split(
    ' ',
  ),
);
const KNOWN_OPTIONAL = new Set(['fldinst', 'shpinst', 'shppict', 'do', 'ud', 'nesttableprops']);

/** Reads the body, a header, a note or a text box, with tracked changes accepted. */
export function readStory(
  root: Group,
  context: Context,
  fallbackBytes?: number,
  paper?: string,
): Passage {
  const { characters, lists } = context;
  const story = createStory(context);
  const fields = createFields();
  const nextLabel = createCounter();
  let storedLabel: string | undefined;
  let storedLabelsHold = true;
  let lastFormat: Format | undefined;

  function write(text: string, format: Format): void {
    if (!text || isRemoved(format) || fields.swallows(text)) return;
    const isShaded = format.run.shaded || format.paragraph.shaded || format.paragraph.depth;
    const font = characters.fontName(format);
    story.write(text, { ...format.run, font, background: isShaded ? undefined : paper });
    lastFormat = format;
  }

  /** The number that the writer stored is the one it showed, until a deletion renumbers the rest. */
  function labelOf({ paragraph }: Format): string {
    const list = lists.get(paragraph.list ?? 0);
    const counted = list?.levels.length ? nextLabel(list, paragraph.level ?? 0) : undefined;
    const label = storedLabelsHold && counted !== BULLET ? (storedLabel ?? counted) : counted;
    if (label === undefined && (paragraph.list || paragraph.oldList)) {
      throw cannotRead('clause numbers that it does not spell out', 'Save it as DOCX or PDF.');
    }
    return label ?? storedLabel ?? '';
  }

  function endParagraph(format: Format, depth = format.paragraph.depth ?? 0): void {
    if (isRemoved(format)) storedLabelsHold &&= !storedLabel || storedLabel === BULLET;
    else {
      const label = labelOf(format);
      story.endParagraph(depth, format.run.vanished && !story.hasText() ? '' : label);
    }
    storedLabel = undefined;
  }

  function obey(control: Control, format: Format): void {
    applyControl(format, control, context.colours);
    const depth = control.word.startsWith('nest') ? Math.max(format.paragraph.depth ?? 0, 2) : 1;
    switch (control.word) {
      case 'par': {
        endParagraph(format);
        return;
      }
      case 'sect':
        if (story.hasText()) endParagraph(format);
        return;
      case 'cell':
      case 'nestcell':
        if (story.hasText() || storedLabel) endParagraph(format, depth);
        {
          story.endCell(depth);
          return;
        }
      case 'row':
      case 'nestrow': {
        story.endRow(depth);
        return;
      }
    }
  }

  function visitNodes(group: Group, inherited: Format): void {
    const format = {
      ...inherited,
      run: { ...inherited.run },
      paragraph: { ...inherited.paragraph },
    };
    for (const node of group.nodes) {
      if (isGroup(node)) visit(node, format);
      else {
        write(characters.read(node, format), format);
        if (typeof node !== 'string') obey(node, format);
      }
    }
    characters.endGroup();
  }

  function visit(group: Group, format: Format): void {
    const { kind } = group;
    const isLive = !isRemoved(format) && !format.run.vanished;
    if (SKIPPED.has(kind)) return;
    if (/^(?:head|foot)er[lrf]?$/.test(kind)) {
      context.margin(group, format.fallbackBytes);
      return;
    }
    switch (kind) {
      case 'listtext':
      case 'pntext': {
        const label = characters.textOf(group, format).trim();
        storedLabel = /^[·§\uf000-\uf0ff]$/.test(label) ? BULLET : label;
        return;
      }
      case 'pn':
        format.paragraph.oldList = ['pnlvl', 'pnlvlbody'].some((word) => valueOf(group, word));
        return;
      case 'footnote':
        if (isLive)
          write(context.cite(group, format.fallbackBytes), {
            ...format,
            font: undefined,
            run: {},
          });
        return;
      case 'shptxt':
      case 'dptxbxtext':
        if (isLive) story.anchor(readStory(group, context, format.fallbackBytes));
        return;
      case 'field':
        fields.begin();
        visitNodes(group, format);
        {
          write(fields.end(), format);
          return;
        }
      case 'fldrslt':
        fields.separate();
        break;
      case 'formfield':
        if (isLive) fields.holds(formValue(group, characters));
        return;
      case 'upr':
        for (const unicode of groups(group, 'ud')) visitNodes(unicode, format);
        return;
      case 'objclass':
        if (isLive) checkEmbedded(characters.textOf(group));
        return;
      case 'pict':
        if (isLive) notePicture(context, [sideOf(group, 'w', 'x'), sideOf(group, 'h', 'y')]);
        return;
      case 'mmath':
        if (isLive) throw cannotRead('an equation', 'Save it as DOCX or PDF.');
        return;
    }
    if (!group.optional || KNOWN_OPTIONAL.has(kind)) visitNodes(group, format);
  }

  visitNodes(root, { fallbackBytes, run: {}, paragraph: {} });
  // The last paragraph need not have a mark.
  if (lastFormat && story.hasText()) endParagraph({ ...lastFormat, run: {} });
  return story.finish();
}

function sideOf(picture: Group, side: string, axis: string): number {
  const twips = valueOf(picture, `pic${side}goal`) ?? 0;
  return (twips / 20) * ((valueOf(picture, `picscale${axis}`) ?? 100) / 100);
}

function formValue(field: Group, characters: Characters): string {
  const settings = field.nodes.filter(isGroup).find((group) => !group.optional) ?? field;
  const chosen = chosenOption(valueOf(settings, 'ffres'), valueOf(settings, 'ffdefres'));
  if (valueOf(settings, 'fftype') === 1) return checkBox(chosen === 1);
  return characters.textOf(groups(field, 'ffl')[chosen]);
}
