import { strToU8, zipSync } from 'fflate';
import type { Paragraph } from './paragraph.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const CONTENT_TYPES = `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`;
const RELATIONSHIPS = `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`;

function runsOf({ text, heading, hidden, change }: Paragraph, index: number): string {
  const style = `<w:rPr>${heading ? '<w:b/>' : ''}${hidden ? '<w:vanish/>' : ''}</w:rPr>`;
  const run = (words: string, tag = 'w:t') => {
    const escaped = words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return `<w:r>${style}<${tag} xml:space="preserve">${escaped}</${tag}></w:r>`;
  };
  if (!change) return run(text);

  const start = text.indexOf(change.inserted);
  const revision = (id: number) => `w:id="${id}" w:author="Other side"`;
  return [
    run(text.slice(0, start)),
    `<w:del ${revision(2 * index)}>${run(change.deleted, 'w:delText')}</w:del>`,
    `<w:ins ${revision(2 * index + 1)}>${run(change.inserted)}</w:ins>`,
    run(text.slice(start + change.inserted.length)),
  ].join('');
}

export function writeDocx(paragraphs: Paragraph[]): Uint8Array {
  const body = paragraphs.map(
    (paragraph, index) =>
      `<w:p><w:pPr><w:spacing w:after="160"/></w:pPr>${runsOf(paragraph, index)}</w:p>`,
  );
  const document = `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body.join('')}</w:body></w:document>`;
  const part = (xml: string) => strToU8(`<?xml version="1.0" encoding="UTF-8"?>\n${xml}`);
  return zipSync(
    {
      '[Content_Types].xml': part(CONTENT_TYPES),
      '_rels/.rels': part(RELATIONSHIPS),
      'word/document.xml': part(document),
    },
    // With a fixed local time, the same content gives the same bytes.
    { mtime: '2027-01-04T09:00:00' },
  );
}
