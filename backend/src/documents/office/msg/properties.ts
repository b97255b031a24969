import { decode, WESTERN } from '../code-pages.ts';
import type { Storage } from '../compound-file.ts';

/** MAPI property ids, as in Microsoft's [MS-OXPROPS]. */
const IDS = {
  class: '001a',
  subject: '0037',
  sentAt: '0039',
  authorName: '0042',
  replyNames: '0050',
  authorAddress: '0065',
  headers: '007d',
  senderName: '0c1a',
  senderAddress: '0c1f',
  body: '1000',
  reportText: '1001',
  rtf: '1009',
  html: '1013',
  messageId: '1035',
  displayName: '3001',
  content: '3701',
  shortFileName: '3704',
  fileName: '3707',
  mimeType: '370e',
  internetCodePage: '3fde',
  locale: '3ff1',
  codePage: '3ffd',
  senderSmtp: '5d01',
  authorSmtp: '5d02',
};
type Name = keyof typeof IDS;

/** The Windows code page of each language that is not Western, by the low bits of a locale. */
const LANGUAGES: [codePage: number, languages: number[]][] = [
  [874, [0x1e]],
  [932, [0x11]],
  [936, [0x04]],
  [949, [0x12]],
  [1250, [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x1c, 0x24]],
  [1251, [0x02, 0x19, 0x22, 0x23, 0x2f, 0x3f]],
  [1253, [0x08]],
  [1254, [0x1f, 0x2c]],
  [1255, [0x0d]],
  [1256, [0x01, 0x20, 0x29]],
  [1257, [0x25, 0x26, 0x27]],
  [1258, [0x2a]],
];
const LOCALES: Record<number, number> = {
  0x0404: 950,
  0x0c04: 950,
  0x1404: 950,
  0x0c1a: 1251,
  0x281a: 1251,
};
/** The Windows code page that goes with a mail's own character set. */
const INTERNET: Record<number, number> = {
  20866: 1251,
  21866: 1251,
  28592: 1250,
  28595: 1251,
  28597: 1253,
  28599: 1254,
  38598: 1255,
  50220: 932,
  50221: 932,
  50222: 932,
  51932: 932,
  51949: 949,
  54936: 936,
};
const MILLISECONDS_FROM_1601 = 11_644_473_600_000;

export type Properties = ReturnType<typeof readProperties>;

export function readProperties(storage: Storage, headerBytes: number, outerCodePage = WESTERN) {
  const table = storage.streams.get('__properties_version1.0') ?? Buffer.alloc(0);
  const fixed = new Map<number, Buffer>();
  for (let at = headerBytes; at + 16 <= table.length; at += 16) {
    fixed.set(table.readUInt16LE(at + 2), table.subarray(at + 8, at + 16));
  }
  const fixedOf = (name: Name) => fixed.get(parseInt(IDS[name], 16));
  const number = (name: Name) => fixedOf(name)?.readUInt32LE() || undefined;
  const stream = (name: Name, type: string) =>
    storage.streams.get(`__substg1.0_${IDS[name]}${type}`);
  const codePage =
    number('codePage') ?? codePageOf(number('locale'), number('internetCodePage')) ?? outerCodePage;

  return {
    codePage,
    number,
    bytes: (name: Name) => stream(name, '0102'),
    embedded: storage.storages.get(`__substg1.0_${IDS.content}000d`),
    text(name: Name): string {
      const narrow = stream(name, '001e');
      const text =
        stream(name, '001f')?.toString('utf16le') ?? (narrow ? decode(narrow, codePage) : '');
      return text.replaceAll('\0', '');
    },
    date(name: Name): Date | undefined {
      const ticks = fixedOf(name)?.readBigUInt64LE();
      return ticks ? new Date(Number(ticks / 10_000n) - MILLISECONDS_FROM_1601) : undefined;
    },
  };
}

/** The locale comes first: the character set is how the mail travelled, not how it is stored. */
function codePageOf(locale: number | undefined, internet = 0): number | undefined {
  if (locale) {
    return (
      LOCALES[locale] ??
      LANGUAGES.find(([, languages]) => languages.includes(locale & 0x3ff))?.[0] ??
      WESTERN
    );
  }
  return INTERNET[internet] ?? LANGUAGES.find(([codePage]) => codePage === internet)?.[0];
}
