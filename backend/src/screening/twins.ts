import { createHash } from 'node:crypto';
import { type Choose, TWIN_DETAILS, type TwinDetail, VARIATIONS } from './twin-details.ts';
import { renamed } from './twin-names.ts';

export interface Case {
  text: string;
  names: readonly string[];
}

export interface Twin extends Case {
  detail: TwinDetail;
}

/**
 * A twin for each irrelevant detail: changed where the text states it, and added where it does not.
 * This shares no pattern with `scrub`, so that it can find what `scrub` misses.
 */
export function twinsOf(original: Case, seed: number): Twin[] {
  return TWIN_DETAILS.map((detail) => {
    const choose = chooser(`${seed} ${detail}`);
    if (detail === 'name') return { detail, ...renamed(original, choose) };
    const { change, additions } = VARIATIONS[detail];
    const changed = change(original.text, choose);
    const text =
      changed === original.text ? add(original.text, choose(additions), choose) : changed;
    return { detail, text, names: original.names };
  });
}

function chooser(seed: string): Choose {
  let count = 0;
  return (options) => {
    const draw = createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32BE();
    return options[draw % options.length] ?? options[0];
  };
}

/** At the end or after a finished sentence: on the same line if it is a sentence itself. */
function add(text: string, addition: string, choose: Choose): string {
  const stops = Array.from(text.matchAll(/(?<=\p{L}{4}\.)$/gmu), ({ index }) => index);
  const at = choose([text.length, ...stops]);
  const gap = addition.endsWith('.') && stops.includes(at) ? ' ' : '\n';
  return text.slice(0, at) + gap + addition + text.slice(at);
}
