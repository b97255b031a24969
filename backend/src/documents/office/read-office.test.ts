import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compoundFile, doc } from '../../../test/support/office/compound-files.ts';
import { docx, odt, p, zip } from '../../../test/support/office/zipped-files.ts';
import { RelayError } from '../../support/index.ts';
import { readOffice, readPlainText } from './index.ts';

const relations = (target) =>
  `<Relationships><Relationship Type="x/officeDocument" Target="${target}"/></Relationships>`;
const STREAM = Buffer.alloc(8);

/** Changes the size that the archive's directory declares for the document. */
function declaring(size) {
  const file = docx(p('word '.repeat(10_000)));
  file.writeUInt32LE(size, file.lastIndexOf('word/document.xml') - 22);
  return file;
}

function looping() {
  const file = doc(['A\r']);
  const directory = file.readUInt32LE(48);
  file.writeUInt32LE(directory, 512 * (file.readUInt32LE(76) + 1) + directory * 4);
  return file;
}

it.each([
  [
    'an encrypted DOCX',
    () => compoundFile({ EncryptedPackage: STREAM }),
    'password_protected',
    /password/,
  ],
  ['an encrypted .doc', () => doc(['A\r'], { flags: 0x100 }), 'password_protected', /password/],
  [
    'an encrypted ODT',
    () => odt('', { manifest: '<manifest:encryption-data/>' }),
    'password_protected',
    /password/,
  ],
  ['Word 95', () => doc(['A\r'], { version: 0x68 }), 'unsupported_format', /Word 95/],
  [
    '.xlsx',
    () => zip({ '_rels/.rels': relations('/xl/workbook.xml') }),
    'unsupported_format',
    /spreadsheet/,
  ],
  [
    '.pptx',
    () => zip({ '_rels/.rels': relations('ppt/presentation.xml') }),
    'unsupported_format',
    /presentation/,
  ],
  ['.xls', () => compoundFile({ Workbook: STREAM }), 'unsupported_format', /spreadsheet/],
  [
    '.ods',
    () => zip({ mimetype: 'application/vnd.oasis.opendocument.spreadsheet', 'content.xml': '' }),
    'unsupported_format',
    /spreadsheet/,
  ],
  ['an archive', () => zip({ 'a.txt': 'A' }), 'unsupported_format', /ZIP/],
  ['a blank document', () => docx(p(' ')), 'no_readable_text', /blank/],
  ['a large file', () => Buffer.alloc(51 * 2 ** 20, '{\\rtf1 '), 'too_large', /50 MB/],
  ['a large part', () => declaring(2 ** 30), 'too_large', /expanded/],
  [
    'many entries',
    () => zip(Object.fromEntries(Array.from({ length: 10_001 }, (_, index) => [index, '']))),
    'too_large',
    /files inside/,
  ],
  ['many tags', () => docx('<w:p/>'.repeat(2_000_000)), 'too_large', /tags/],
  ['deep XML', () => docx('<w:sdt>'.repeat(300)), 'too_large', /nesting/],
  ['deep RTF', () => Buffer.from(`{\\rtf1${'{'.repeat(300)}`), 'too_large', /nesting/],
  ['a part larger than it declares', () => declaring(100), 'incomplete', /damaged/],
  ['an entity', () => docx(p('&laughs;')), 'incomplete', /damaged/],
  ['a loop of sectors', looping, 'incomplete', /damaged/],
])('refuses %s', async (_, file, code, cause) => {
  await expect(readOffice(file())).rejects.toMatchObject({
    problem: { code, message: expect.stringMatching(cause) },
  });
});

describe.each([
  ['docx', docx(p('Fees') + p('Term'))],
  ['doc', doc(['Fees\r', 'Term\r'])],
  ['odt', odt('<text:p>Fees</text:p><text:p>Term</text:p>')],
  ['rtf', Buffer.from('{\\rtf1 Fees\\par Term\\par}')],
])('%s', (format, file) => {
  const place = fc.integer({ min: 8, max: file.length - 1 });

  it('is read in full or refused, wherever it is cut', async () => {
    const whole = await readOffice(file);
    expect(whole).toMatchObject({ format, text: 'Fees\nTerm' });
    const property = fc.asyncProperty(place, async (end) => {
      const outcome = await readOffice(file.subarray(0, end)).catch((error) => error.problem.code);
      expect([whole, 'incomplete']).toContainEqual(outcome);
    });
    await fc.assert(property, { seed: 4 });
  });

  it('fails only with a stated cause, whichever bytes are changed', async () => {
    const property = fc.asyncProperty(fc.array(fc.tuple(place, fc.nat(255))), async (changes) => {
      const changed = Buffer.from(file);
      for (const [at, byte] of changes) changed[at] = byte;
      const outcome = await readOffice(changed).catch((error) => error);
      expect(outcome instanceof RelayError || outcome.format === format).toBe(true);
    });
    await fc.assert(property, { seed: 4 });
  });
});

describe('plain text', () => {
  const TEXT = 'Fee: £5\r\n日本';

  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ])('is read from %s', async (_, bytes) => {
    expect(await readOffice(bytes)).toBeUndefined();
    expect(readPlainText(bytes).text).toBe('Fee: £5\n日本');
  });

  it('is not guessed at', () => {
    expect(() => readPlainText(Buffer.from('Fee: £5', 'latin1'))).toThrow(/not in UTF-8/);
    expect(() => readPlainText(Buffer.from('<html><del>100</del>200'))).toThrow(/web page/);
    expect(() => readPlainText(Buffer.alloc(0))).toThrow(/empty/);
    expect(readPlainText(Buffer.from('7f454c460201', 'hex'))).toBeUndefined();
  });
});
