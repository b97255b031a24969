const UNKNOWN = '[symbol]';

function from(first: number, glyphs: string): [number, string][] {
  return Array.from(glyphs, (glyph, index) => [first + index, glyph]);
}

const SYMBOL = new Map([
  ...from(0x20, ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_'),
  ...from(0x60, '‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼'),
  ...from(0xa0, '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…'),
  ...from(0xc4, '⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑'),
]);
const WINGDINGS = new Map([
  ...from(0x28, '☎✆✉✉'),
  ...from(0x4a, '☺😐☹'),
  ...from(0x6c, '●○■☐☐☐☐⬧⧫◆❖⬥☒'),
  ...from(0x81, '①②③④⑤⑥⑦⑧⑨⑩'),
  ...from(0x9e, '·•▪○'),
  ...from(0xa7, '▪☐'),
  ...from(0xd8, '➢'),
  ...from(0xdf, '←→↑↓'),
  ...from(0xe7, '←→↑↓'),
  ...from(0xfb, '✗✓☒☑'),
]);
const WINGDINGS_2 = new Map([...from(0x4f, '✗✓☒☑☒☒'), ...from(0xa3, '☐')]);
const FONTS = new Map([
  ['symbol', SYMBOL],
  ['wingdings', WINGDINGS],
  ['wingdings 2', WINGDINGS_2],
  ['wingdings 3', new Map<number, string>()],
  ['webdings', new Map<number, string>()],
]);

export function isSymbolFont(font = ''): boolean {
  return FONTS.has(font.toLowerCase());
}

/** These fonts draw pictures for letters, which Word also stores from U+F000: "þ" is a ticked box. */
export function fromSymbolFont(text: string, font = ''): string {
  const glyphs = FONTS.get(font.toLowerCase());
  if (!glyphs) return text;
  return text.replace(/[!-\u00ff\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    return code === 0x20 ? ' ' : (glyphs.get(code) ?? UNKNOWN);
  });
}

export function checkBox(ticked: boolean): string {
  return ticked ? '☒' : '☐';
}
