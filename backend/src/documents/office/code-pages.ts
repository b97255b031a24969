import iconv from 'iconv-lite';
import { cannotRead } from './refusals.ts';

export const WESTERN = 1252;

const NAMES: Record<number, string> = {
  1200: 'utf16le',
  10000: 'macintosh',
  10006: 'macgreek',
  10007: 'maccyrillic',
  10029: 'maccenteuro',
  // Mail marked as ASCII or Latin-1 is in practice Windows' superset of them.
  20127: 'cp1252',
  28591: 'cp1252',
  38598: 'iso88598',
  51932: 'eucjp',
  51949: 'euckr',
  54936: 'gb18030',
  65001: 'utf8',
};
const ISO_2022_JP = [50220, 50221, 50222];

/** Decodes by a Windows code page number. */
export function decode(bytes: Buffer, codePage: number): string {
  if (ISO_2022_JP.includes(codePage)) return new TextDecoder('iso-2022-jp').decode(bytes);
  const name = NAMES[codePage] ?? `cp${codePage}`;
  if (iconv.encodingExists(name)) return iconv.decode(bytes, name);
  throw cannotRead('text in an uncommon character set');
}
