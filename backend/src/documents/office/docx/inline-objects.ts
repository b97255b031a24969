import { notePicture, type Reading } from '../reading.ts';
import { checkBox } from '../symbols.ts';
import { child, children, find, pointsOf, textOf, type Element } from '../xml.ts';
import { isOn, nearest, valueOf } from './styles.ts';

const EMU_PER_POINT = 12_700;

/** The state of a form field's check box or drop-down list. */
export function formValue(fieldStart: Element): string {
  const data = child(fieldStart, 'w:ffData');
  const box = child(data, 'w:checkBox');
  if (box) return checkBox(isOn(child(box, 'w:checked') ?? child(box, 'w:default')));
  const list = child(data, 'w:ddList');
  const chosen = Number(valueOf(list, 'w:result') ?? valueOf(list, 'w:default') ?? 0);
  return children(list, 'w:listEntry')[chosen]?.attributes.val ?? '';
}

export function isBehindText({ name, attributes }: Element): boolean {
  if (name === 'wp:anchor') return /^(?:1|true)$/.test(attributes.behindDoc ?? '');
  return name.startsWith('v:') && /z-index:\s*-/.test(attributes.style ?? '');
}

export function noteDrawing(reading: Reading, drawing: Element): void {
  if (child(drawing, 'v:imagedata')) {
    const side = (name: string) =>
      pointsOf(
        new RegExp(`(?:^|;)\\s*${name}:([^;]*)`).exec(drawing.attributes.style ?? '')?.[1],
      ) ?? 0;
    notePicture(reading, [side('width'), side('height')], isBehindText(drawing));
  } else if (child(child(child(drawing, 'a:graphic'), 'a:graphicData'), 'pic')) {
    const { cx, cy } = child(drawing, 'wp:extent')?.attributes ?? {};
    const points = [cx, cy].map((side) => Number(side) / EMU_PER_POINT);
    notePicture(reading, points, isBehindText(drawing));
  }
}

export function diagramText(data: Element | undefined): string {
  return find(data, 'a:p')
    .map((line) => find(line, 'a:t').map(textOf).join(''))
    .join('\n');
}

/** An equation on one line. Its bare text would turn a half into 12. */
export function mathText(element: Element): string {
  const parts = () => children(element).map(mathText);
  const sign = (name: string, usual: string) =>
    nearest(children(element).slice(0, 1), name)?.attributes.val ?? usual;
  const wrapped = (before: string) =>
    parts()
      .join('')
      .replace(/^.+$/s, (text) => `${before}(${text})`);
  switch (element.name) {
    case 'm:t':
    case 'w:t':
      return textOf(element);
    case 'w:del':
    case 'w:moveFrom':
      return '';
    case 'm:num':
      return wrapped('');
    case 'm:den':
      return wrapped('/');
    case 'm:sup':
    case 'm:deg':
      return wrapped('^');
    case 'm:sub':
    case 'm:lim':
      return wrapped('_');
    case 'm:rad':
      return wrapped('√');
    case 'm:nary':
      return sign('m:chr', '∫') + parts().join('');
    case 'm:d':
      return (
        sign('m:begChr', '(') +
        parts().filter(Boolean).join(sign('m:sepChr', '|')) +
        sign('m:endChr', ')')
      );
    case 'm:m':
    case 'm:mr':
    case 'm:eqArr':
      return `[${parts().filter(Boolean).join(', ')}]`;
    default:
      return parts().join('');
  }
}
