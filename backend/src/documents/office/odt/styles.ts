import type { Look } from '../look.ts';
import { checkSize } from '../refusals.ts';
import { byAttribute, child, find, pointsOf, type Element } from '../xml.ts';

export type Styles = ReturnType<typeof readStyles>;

/** The automatic styles of content.xml and styles.xml may share names, so each part has its own. */
export function readStyles(sheets: (Element | undefined)[]) {
  const all = (name: string) => sheets.flatMap((sheet) => find(sheet, name));
  const styles = new Map(
    all('style:style').map((style) => [
      `${style.attributes.family ?? ''} ${style.attributes.name ?? ''}`,
      style,
    ]),
  );

  /** A style, then its parents. */
  function chain(family: string, name: string | undefined): Element[] {
    const found: Element[] = [];
    for (let style = styles.get(`${family} ${name ?? ''}`); style;) {
      checkSize('depth', found.push(style));
      style = styles.get(`${family} ${style.attributes['parent-style-name'] ?? ''}`);
    }
    return found;
  }

  function lookOf(family: string, name: string | undefined, outer: Look): Look {
    return chain(family, name).reduceRight((look, style) => {
      const text = child(style, 'style:text-properties')?.attributes ?? {};
      const box = child(style, `style:${family}-properties`)?.attributes ?? {};
      const fill = text['background-color'] ?? box['background-color'] ?? box['fill-color'];
      const line = text['text-line-through-style'];
      const position = text['text-position'];
      return {
        vanished: text.display ? text.display === 'none' : look.vanished,
        points: pointsOf(text['font-size']) ?? look.points,
        colour:
          text['use-window-font-color'] === 'true'
            ? undefined
            : (text.color?.slice(1) ?? look.colour),
        background: fill?.startsWith('#') ? fill.slice(1) : look.background,
        font: text['font-name'] ?? look.font,
        struck: line ? line !== 'none' : look.struck,
        raised: position ? /^(?:super|[1-9])/.test(position) : look.raised,
      };
    }, outer);
  }

  return {
    lookOf,
    isBehindText: (name: string | undefined) =>
      chain('graphic', name).some(
        (style) =>
          child(style, 'style:graphic-properties')?.attributes['run-through'] === 'background',
      ),
    /** An attribute of a paragraph's style, or of its nearest parent to have it. */
    inherited: (name: string | undefined, attribute: string) =>
      chain('paragraph', name).find(({ attributes }) => attribute in attributes)?.attributes[
        attribute
      ],
    lists: byAttribute([...all('text:list-style'), ...all('text:outline-style')], 'name'),
    outline: all('text:outline-style')[0],
  };
}
