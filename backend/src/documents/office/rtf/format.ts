import type { Look } from '../look.ts';
import type { Encoding } from './characters.ts';
import type { Control } from './parse-rtf.ts';

/** What a group inherits, and changes for itself alone. */
export interface Format extends Encoding {
  run: Look & { deleted?: boolean; movedAway?: boolean; shaded?: boolean };
  paragraph: { depth?: number; list?: number; level?: number; shaded?: boolean; oldList?: boolean };
}

export function applyControl(
  format: Format,
  { word, value = 1 }: Control,
  colours: (string | undefined)[],
): void {
  const { run, paragraph } = format;
  const on = value !== 0;
  switch (word) {
    case 'plain':
      format.run = {};
      break;
    case 'pard':
      format.paragraph = {};
      break;
    case 'deleted':
      run.deleted = on;
      break;
    case 'mvf':
      run.movedAway = on;
      break;
    case 'v':
      run.vanished = on;
      break;
    case 'strike':
    case 'striked':
      run.struck = on;
      break;
    case 'fs':
      run.points = value / 2 || undefined;
      break;
    case 'cf':
      run.colour = colours[value];
      break;
    case 'super':
    case 'sub':
    case 'nosupersub':
      run.raised = on && word === 'super';
      break;
    case 'highlight':
    case 'cb':
    case 'chcbpat':
    case 'chshdng':
      run.shaded ||= on;
      break;
    case 'cbpat':
    case 'shading':
      paragraph.shaded ||= on;
      break;
    case 'intbl':
      paragraph.depth ||= 1;
      break;
    case 'itap':
      paragraph.depth = value;
      break;
    case 'ls':
      paragraph.list = value;
      break;
    case 'ilvl':
      paragraph.level = value;
      break;
  }
}

export function isRemoved({ run }: Format): boolean {
  return Boolean(run.deleted || run.movedAway);
}
