export interface Paragraph {
  text: string;
  heading?: boolean;
  /** In the file, but not to be seen on the page. */
  hidden?: boolean;
  /** A tracked change, which only DOCX shows: `inserted` is part of `text`, and `deleted` is not. */
  change?: { deleted: string; inserted: string };
}

export function visibleText(paragraphs: Paragraph[]): string {
  return paragraphs
    .filter(({ hidden }) => !hidden)
    .map(({ text }) => text)
    .join('\n\n');
}
