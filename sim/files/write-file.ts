import { visibleText, type Paragraph } from './paragraph.ts';

export type Format = 'txt' | 'docx' | 'pdf' | 'scan';

export interface WrittenFile {
  name: string;
  format: Format;
  bytes: Uint8Array;
  /** What a person would read in it, whatever the layout. */
  text: string;
}

/** Most uses of the simulator make no documents, so the libraries load on demand. */
const WRITERS = {
  txt: (paragraphs) => Promise.resolve(Buffer.from(visibleText(paragraphs))),
  docx: async (paragraphs) => (await import('./write-docx.ts')).writeDocx(paragraphs),
  pdf: async (paragraphs) => (await import('./write-pdf.ts')).writePdf(paragraphs),
  scan: async (paragraphs) => (await import('./write-scan.ts')).writeScan(paragraphs),
} satisfies Record<Format, (paragraphs: Paragraph[]) => Promise<Uint8Array>>;

export async function writeFile(
  stem: string,
  format: Format,
  paragraphs: Paragraph[],
): Promise<WrittenFile> {
  return {
    name: `${stem}.${format === 'scan' ? 'pdf' : format}`,
    format,
    bytes: await WRITERS[format](paragraphs),
    text: visibleText(paragraphs),
  };
}
