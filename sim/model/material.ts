/** What the user asked about, as far as it can be read without knowing the caller. */
export interface Material {
  /** Every value, without the names of its fields. */
  text: string;
  subject: string | undefined;
  /** The message itself: the field named "text", or else the longest value. */
  body: string;
  /** The longest value, which passages are quoted from. */
  document: string;
}

export const PLACEHOLDER = /\[[A-Z]+(?:_[A-Z]+)*_\d+\]/g;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function leaves(value: unknown, name = ''): { name: string; text: string }[] {
  if (value === null) return [];
  if (typeof value === 'string') return [{ name, text: value }];
  if (typeof value !== 'object') return [{ name, text: JSON.stringify(value) }];
  return Object.entries(value).flatMap(([key, child]) => leaves(child, key));
}

export function readMaterial(block: string): Material {
  const start = block.indexOf('<data>');
  const data =
    start === -1 ? block : block.slice(start + '<data>'.length, block.lastIndexOf('</data>'));
  const values = leaves(parseJson(data) ?? data);
  const named = (name: string) => values.find((value) => value.name === name)?.text || undefined;
  const longest = values.reduce((best, { text }) => (text.length > best.length ? text : best), '');
  return {
    text: values.map((value) => value.text).join('\n'),
    subject: named('subject'),
    body: named('text') ?? longest,
    document: longest,
  };
}
