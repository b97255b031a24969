import { Parser } from 'htmlparser2';
import {
  appearanceOf,
  pageAppearance,
  parseStylesheet,
  showsText,
  type Appearance,
  type Attributes,
} from './html-style.ts';
import { checkLimit, type Spend } from './limits.ts';

interface Element {
  tag: string;
  attributes: Attributes;
  children: (Element | string)[];
}

const VOID_TAGS = new Set(['br', 'hr']);
const LAYOUT_TAG =
  /^(?:p|div|pre|br|hr|h[1-6]|[uod]l|li|d[td]|table|caption|t[rdh]|blockquote|address|article|aside|center|figure|fieldset|footer|form|header|main|nav|section)$/;
const STRUCK_TAGS = new Set(['s', 'strike', 'del']);
const QUOTE_CLASS = /\b(?:yahoo_quoted|protonmail_quote)\b/;

/** Rewrites HTML as the bare layout and the text that a reader would see. */
export function visibleHtml(html: string, spend: Spend): string {
  const { root, css } = parse(html, spend);
  const sheet = parseStylesheet(css);
  const output: string[] = [];

  function write(element: Element, inherited: Appearance, outerIndents: number): void {
    const appearance = appearanceOf(element.tag, element.attributes, inherited, sheet);
    if (appearance.removed) return;
    const [open, close] = markupFor(element);
    const indents = outerIndents + (/^<(?:blockquote|[uo]l)\b/.test(open) ? 1 : 0);
    spend('htmlIndents', indents);
    output.push(open);
    for (const child of element.children) {
      if (typeof child !== 'string') write(child, appearance, indents);
      else if (!showsText(appearance)) output.push(' ');
      else {
        if (indents > 0) spend('htmlIndents', indents * child.split('\n').length);
        output.push(child.replaceAll('&', '&amp;').replaceAll('<', '&lt;'));
      }
    }
    output.push(close);
  }

  write(root, pageAppearance(css), 0);
  return output.join('');
}

function markupFor(element: Element): [open: string, close: string] {
  // "<s>4</s>6 chairs" must not read as 46.
  if (STRUCK_TAGS.has(element.tag)) return ['[struck out: ', '] '];
  const tag = isQuote(element) ? 'blockquote' : element.tag.replace('blockquote', 'div');
  if (!LAYOUT_TAG.test(tag)) return ['', ''];
  if (VOID_TAGS.has(tag)) return [`<${tag}>`, ''];
  const start = Number(element.attributes.start);
  return [Number.isInteger(start) ? `<${tag} start="${start}">` : `<${tag}>`, `</${tag}>`];
}

/** Mail programs also use a bare blockquote to indent the writer's own words. */
function isQuote({ tag, attributes: { type, class: names = '', style = '' } }: Element): boolean {
  if (tag !== 'blockquote') return QUOTE_CLASS.test(names);
  return type === 'cite' || /quote/i.test(names) || /border-left ?:(?! ?(?:none|0))/i.test(style);
}

/** Limits are checked as it goes, because the parser's cost for each tag grows with depth. */
function parse(html: string, spend: Spend): { root: Element; css: string } {
  const root: Element = { tag: '', attributes: {}, children: [] };
  const open = [root];
  let css = '';
  new Parser({
    onopentag(tag, attributes) {
      spend('htmlElements', 1);
      checkLimit('htmlDepth', open.length);
      const element = { tag, attributes, children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    ontext(text) {
      if (open.at(-1)?.tag === 'style') css += text;
      else open.at(-1)?.children.push(text);
    },
    onclosetag() {
      open.pop();
    },
  }).end(html);
  return { root, css };
}
