export type Attributes = Partial<Record<string, string>>;
type Declarations = ReadonlyMap<string, string>;

/** Declarations by simple selector: `p`, `.note`, `p.note` or `#note`. */
export type Stylesheet = ReadonlyMap<string, Declarations>;

/** What an element hands down to its children. They can undo all of it but `removed`. */
export interface Appearance {
  removed: boolean;
  invisible: boolean;
  tiny: boolean;
  colour: string;
  background: string;
}

const PAGE: Appearance = {
  removed: false,
  invisible: false,
  tiny: false,
  colour: '#000000',
  background: '#ffffff',
};

const NEVER_SHOWN = new Set(['title', 'style', 'script', 'template', 'xml']);
const PROPERTY =
  /^(?:display|visibility|opacity|overflow|color|background(?:-color|-image)?|font(?:-size)?|(?:max-)?(?:height|width)|left|top|text-indent)$/;
const ZERO = /^(?:0+(?:\.0*)?|\.0+)(?:[a-z]+|%)?$/;
const OFF_SCREEN = /^-\d{3,}/;

/** Rules inside `@media` and the like are passed over: they hide text on some screens only. */
export function parseStylesheet(css: string): Stylesheet {
  const sheet = new Map<string, Declarations>();
  const pieces = withoutComments(css.replace(/<!--|-->/g, '')).split(/([{}])/);
  let depth = 0;
  for (const [at, piece] of pieces.entries()) {
    if (piece === '}') depth = Math.max(depth - 1, 0);
    if (piece !== '{' || depth++ > 0 || pieces[at + 2] !== '}') continue;
    const declarations = parseDeclarations(pieces[at + 1]);
    for (const selector of pieces[at - 1]?.toLowerCase().split(/[,;]/) ?? []) {
      sheet.set(selector.trim(), new Map([...(sheet.get(selector.trim()) ?? []), ...declarations]));
    }
  }
  return sheet;
}

/** A stylesheet can paint backgrounds through selectors that are not followed here. */
export function pageAppearance(css: string): Appearance {
  return /background/i.test(css) ? { ...PAGE, background: 'unknown' } : PAGE;
}

export function appearanceOf(
  tag: string,
  attributes: Attributes,
  parent: Appearance,
  sheet: Stylesheet,
): Appearance {
  const classes = attributes.class?.toLowerCase().split(/\s+/) ?? [];
  const selectors = [
    tag,
    ...classes.flatMap((name) => [`.${name}`, `${tag}.${name}`]),
    `#${attributes.id?.toLowerCase() ?? ''}`,
  ];
  const style = new Map([
    ...selectors.flatMap((selector) => [...(sheet.get(selector) ?? [])]),
    ...parseDeclarations(attributes.style),
  ]);
  const visibility = style.get('visibility');
  const colour = style.get('color') ?? (tag === 'font' ? attributes.color : undefined);
  const background =
    style.get('background-image') ??
    style.get('background-color') ??
    style.get('background') ??
    attributes.background ??
    attributes.bgcolor;
  return {
    removed: parent.removed || NEVER_SHOWN.has(tag) || 'hidden' in attributes || isRemoved(style),
    invisible: visibility ? /^(?:hidden|collapse)$/.test(visibility) : parent.invisible,
    tiny: isTiny(style.get('font-size') ?? style.get('font'), parent.tiny),
    colour: colour ? normaliseColour(colour) : parent.colour,
    background:
      background && !/^(?:none|transparent|inherit|initial)$/.test(background)
        ? normaliseColour(background)
        : parent.background,
  };
}

export function showsText({ removed, invisible, tiny, colour, background }: Appearance): boolean {
  const blendsIn = colour === 'transparent' || (colour === background && colour.startsWith('#'));
  return !(removed || invisible || tiny || blendsIn);
}

function isRemoved(style: Declarations): boolean {
  const any = (pattern: RegExp, ...properties: string[]) =>
    properties.some((property) => pattern.test(style.get(property) ?? ''));
  return (
    style.get('display') === 'none' ||
    any(ZERO, 'opacity') ||
    any(OFF_SCREEN, 'left', 'top', 'text-indent') ||
    (style.get('overflow') === 'hidden' && any(ZERO, 'height', 'max-height', 'width', 'max-width'))
  );
}

/** Mail templates set a zero size on a container and a real one on the text inside it. */
function isTiny(size: string | undefined, inherited: boolean): boolean {
  if (size === undefined) return inherited;
  if (ZERO.test(size) || /^(?:[01](?:\.\d+)?|\.\d+)p[xt]\b/.test(size)) return true;
  return inherited && /^(?:[\d.]+(?:em|%)|inherit)$/.test(size);
}

function normaliseColour(value: string): string {
  const colour = value.toLowerCase().replaceAll(' ', '');
  const channels = /^rgb\((\d{1,3}),(\d{1,3}),(\d{1,3})\)$/.exec(colour)?.slice(1);
  if (channels) return `#${Buffer.from(channels.map(Number)).toString('hex')}`;
  if (colour === 'white') return PAGE.background;
  if (colour === 'black') return PAGE.colour;
  return colour.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
}

function parseDeclarations(css = ''): Declarations {
  const declarations = new Map<string, string>();
  for (const declaration of withoutComments(css).toLowerCase().split(';')) {
    const [property = '', value] = declaration.split(/[:!]/, 2).map((part) => part.trim());
    if (value && PROPERTY.test(property)) declarations.set(property, value.slice(0, 64));
  }
  return declarations;
}

function withoutComments(css: string): string {
  return css.replace(/\/\*.*?(?:\*\/|$)/gs, '');
}
