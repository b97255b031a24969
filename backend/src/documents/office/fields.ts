import { cannotRead, checkEmbedded, checkSize, damaged } from './refusals.ts';
import { checkBox, fromSymbolFont } from './symbols.ts';

/** Word's fields nest. Each is a code, which no reader sees, and then usually a stored result. */
export function createFields() {
  const open: { code: string; inCode: boolean; filled: boolean; value: string }[] = [];
  return {
    begin(): void {
      checkSize('depth', open.push({ code: '', inCode: true, filled: false, value: '' }));
    },
    /** Gives the value of a form's check box or list, which stores no result. */
    holds(value: string): void {
      const field = open.at(-1);
      if (field) field.value = value;
    },
    separate(): void {
      const field = open.at(-1);
      if (field) field.inCode = false;
    },
    /** Whether the text is part of a code. */
    swallows(text: string): boolean {
      const coding = open.findLast(({ inCode }) => inCode);
      const innermost = open.at(-1);
      if (coding) coding.code += text;
      else if (innermost && text.trim()) innermost.filled = true;
      return coding !== undefined;
    },
    /** What Word draws for a field that has no result. */
    end(): string {
      const field = open.pop();
      if (!field) return '';
      if (/^\s*EMBED\s/i.test(field.code)) checkEmbedded(field.code);
      return field.filled ? '' : field.value || drawnFor(field.code);
    },
    /** A code that never ends has swallowed the rest of the text. */
    checkClosed(): void {
      if (open.some(({ inCode }) => inCode)) throw damaged();
    },
  };
}

export function drawnFor(code: string): string {
  if (/^\s*(?:LISTNUM|AUTONUM)/i.test(code)) {
    throw cannotRead('clause numbers made by LISTNUM or AUTONUM fields');
  }
  if (/^\s*FORMCHECKBOX/i.test(code)) return checkBox(false);
  const symbol = /^\s*SYMBOL\s+(\w+)(?:\s+\\f\s*"([^"]*)")?/i.exec(code);
  if (symbol) return fromSymbolFont(String.fromCharCode(Number(symbol[1])), symbol[2]);
  return /^\s*MACROBUTTON\s+\S+\s(.*)/i.exec(code)?.[1] ?? '';
}

const AS_DEFAULT = 25;

/** The index that a form field in .doc or RTF has chosen. */
export function chosenOption(result = AS_DEFAULT, usual = 0): number {
  return result === AS_DEFAULT ? usual : result;
}
