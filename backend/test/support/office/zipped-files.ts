import { strToU8, zipSync } from 'fflate';

const OOXML = {
  transitional: {
    w: 'http://schemas.openxmlformats.org/wordprocessingml/2006/main',
    r: 'http://schemas.openxmlformats.org/officeDocument/2006/relationships',
  },
  strict: {
    w: 'http://purl.oclc.org/ooxml/wordprocessingml/main',
    r: 'http://purl.oclc.org/ooxml/officeDocument/relationships',
  },
};
const DRAWING = {
  a: 'http://schemas.openxmlformats.org/drawingml/2006/main',
  pic: 'http://schemas.openxmlformats.org/drawingml/2006/picture',
  wp: 'http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing',
  m: 'http://schemas.openxmlformats.org/officeDocument/2006/math',
  mc: 'http://schemas.openxmlformats.org/markup-compatibility/2006',
  o: 'urn:schemas-microsoft-com:office:office',
};
const ODF = {
  ...Object.fromEntries(
    ['office', 'text', 'table', 'style', 'manifest'].map((name) => [
      name,
      `urn:oasis:names:tc:opendocument:xmlns:${name}:1.0`,
    ]),
  ),
  draw: 'urn:oasis:names:tc:opendocument:xmlns:drawing:1.0',
  fo: 'urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0',
};
const ROOTS: Record<string, string> = { header: 'hdr', footer: 'ftr' };

export function zip(files: Record<string, string>): Buffer {
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)] as const);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1, mtime: '2020-01-01' }));
}

function xml(root: string, namespaces: Record<string, string>, content: string): string {
  const declared = Object.entries(namespaces).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`);
  return `<?xml version="1.0"?><${root} ${declared.join(' ')}>${content}</${root}>`;
}

/** `parts` are by kind, such as `styles` or `header`, which is also each one's relationship id. */
export function docx(
  body: string,
  parts: Record<string, string> = {},
  dialect: keyof typeof OOXML = 'transitional',
): Buffer {
  const namespaces = { ...OOXML[dialect], ...DRAWING };
  const relations = (targets: [kind: string, path: string][]) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets.map(([kind, path]) => `<Relationship Id="${kind}" Type="${namespaces.r}/${kind}" Target="${path}"/>`).join('')}</Relationships>`;
  return zip({
    '[Content_Types].xml':
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    '_rels/.rels': relations([['officeDocument', 'word/document.xml']]),
    'word/_rels/document.xml.rels': relations(
      Object.keys(parts).map((kind) => [kind, `${kind}.xml`]),
    ),
    'word/document.xml': xml('w:document', namespaces, `<w:body>${body}</w:body>`),
    ...Object.fromEntries(
      Object.entries(parts).map(([kind, content]) => [
        `word/${kind}.xml`,
        xml(`w:${ROOTS[kind] ?? kind}`, namespaces, content),
      ]),
    ),
  });
}

export function odt(body: string, { styles = '', pages = '', manifest = '' } = {}): Buffer {
  return zip({
    mimetype: 'application/vnd.oasis.opendocument.text',
    'META-INF/manifest.xml': xml('manifest:manifest', ODF, manifest),
    'content.xml': xml(
      'office:document-content',
      ODF,
      `<office:body><office:text>${body}</office:text></office:body>`,
    ),
    'styles.xml': xml(
      'office:document-styles',
      ODF,
      `<office:styles>${styles}</office:styles><office:master-styles>${pages}</office:master-styles>`,
    ),
  });
}

/** Plain text becomes one run. Markup is taken as it is. */
export function p(content: string, properties = ''): string {
  return `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;
}

export function run(text: string, properties = ''): string {
  return `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
}

export function numbered(list: number, depth = 0): string {
  return `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr>`;
}

export function level(depth: number, format: string, pattern: string, more = ''): string {
  return `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${more}<w:lvlText w:val="${pattern}"/></w:lvl>`;
}

export function definition(id: number, ...levels: string[]): string {
  return `<w:abstractNum w:abstractNumId="${id}">${levels.join('')}</w:abstractNum>`;
}

export function list(id: number, definitionId: number, overrides = ''): string {
  return `<w:num w:numId="${id}"><w:abstractNumId w:val="${definitionId}"/>${overrides}</w:num>`;
}
