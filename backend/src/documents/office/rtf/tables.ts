import { patternFrom, type Level, type List } from '../lists.ts';
import { formatWithCode } from '../number-formats.ts';
import type { Characters } from './characters.ts';
import { flatten, groups, valueOf, type Group } from './parse-rtf.ts';

/** By index. An entry with no channels is the automatic colour. */
export function readColours(document: Group): (string | undefined)[] {
  const colours: (string | undefined)[] = [];
  let channels = '';
  for (const node of groups(document, 'colortbl').flatMap(flatten)) {
    if (typeof node === 'string') {
      for (let ends = node.split(';').length - 1; ends > 0; ends--) {
        colours.push(channels || undefined);
        channels = '';
      }
    } else if (['red', 'green', 'blue'].includes(node.word)) {
      channels += (node.value ?? 0).toString(16).padStart(2, '0');
    }
  }
  return colours;
}

/** By the number that paragraphs give in `\ls`. */
export function readLists(document: Group, characters: Characters): Map<number | undefined, List> {
  function readLevel(level: Group): Level {
    // The first character is the length of the rest.
    const stored = characters.textOf(groups(level, 'leveltext')[0]);
    return {
      start: valueOf(level, 'levelstartat') ?? 1,
      format: formatWithCode(valueOf(level, 'levelnfc') ?? valueOf(level, 'levelnfcn') ?? 0),
      pattern: patternFrom(stored.slice(1, 1 + stored.charCodeAt(0)).replace(/;$/, '')),
      legal: Boolean(valueOf(level, 'levellegal')),
      restartedBy: valueOf(level, 'levelnorestart') ? 0 : undefined,
    };
  }

  const definitions = new Map(
    groups(document, 'list').map((list) => [
      valueOf(list, 'listid'),
      groups(list, 'listlevel').map(readLevel),
    ]),
  );
  return new Map(
    groups(document, 'listoverride').map((override) => {
      const id = valueOf(override, 'listid');
      const list: List = {
        definition: String(id),
        levels: definitions.get(id)?.slice(0, 9) ?? [],
        restarts: new Map(),
      };
      for (const [depth, change] of groups(override, 'lfolevel').entries()) {
        const [level] = groups(change, 'listlevel').map(readLevel);
        if (level) list.levels[depth] = level;
        if (valueOf(change, 'listoverridestartat')) {
          list.restarts.set(depth, valueOf(change, 'levelstartat') ?? level?.start ?? 1);
        }
      }
      return [valueOf(override, 'ls'), list];
    }),
  );
}
