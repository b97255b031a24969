import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  definition,
  docx,
  level,
  list,
  numbered,
  p,
  run,
} from '../../../../test/support/office/zipped-files.ts';
import { cleanText } from '../../clean-text.ts';
import { readOffice } from '../index.ts';

const read = (body, parts, dialect) => readOffice(docx(body, parts, dialect));
const textOf = async (body, parts) => (await read(body, parts)).text;
const labelsOf = async (properties, parts) =>
  (await read(properties.map((own) => p('x', own)).join(''), parts)).clauses.map(
    ({ label }) => label,
  );

const CLAUSES = definition(
  1,
  level(0, 'decimal', '%1.'),
  level(1, 'decimal', '%1.%2'),
  level(2, 'lowerLetter', '(%3)'),
);
const NUMBERING = { numbering: CLAUSES + list(1, 1) };
const at = (...depths) => depths.map((depth) => numbered(1, depth));
const style = (id, properties, more = '') =>
  `<w:style w:type="paragraph" w:styleId="${id}">${more}<w:pPr>${properties}</w:pPr></w:style>`;
const styled = (id) => `<w:pStyle w:val="${id}"/>`;
const deleted = (text) => `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const DELETED_MARK = '<w:rPr><w:del/></w:rPr>';
const mark = (type, data = '') =>
  `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
const code = (text) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
const field = (inner, result, data) =>
  mark('begin', data) + inner + (result ? mark('separate') + run(result) : '') + mark('end');
const row = (cells, properties = '') =>
  `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((cell) => `<w:tc>${cell}</w:tc>`).join('')}</w:tr>`;
const picture = (inches, tag = 'wp:inline', attributes = '') =>
  p(
    `<w:r><w:drawing><${tag} ${attributes}><wp:extent cx="${inches * 914400}" cy="${inches * 914400}"/><a:graphic><a:graphicData><pic:pic/></a:graphicData></a:graphic></${tag}></w:drawing></w:r>`,
  );

describe('clause numbers', () => {
  it('counts each level and restarts those below', async () => {
    expect(await labelsOf(at(0, 1, 2, 2, 1, 2, 0, 1), NUMBERING)).toEqual([
      '1.',
      '1.1',
      '(a)',
      '(b)',
      '1.2',
      '(a)',
      '2.',
      '2.1',
    ]);
  });

  it('counts a skipped level as used', async () => {
    expect(await labelsOf(at(1, 0), NUMBERING)).toEqual(['1.1', '2.']);
  });

  it('shares a count between lists of one definition, and restarts once on an override', async () => {
    const restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>';
    const numbering = CLAUSES + list(1, 1) + list(2, 1) + list(3, 1, restart);
    expect(
      await labelsOf(
        [1, 2, 3, 3, 1].map((id) => numbered(id)),
        { numbering },
      ),
    ).toEqual(['1.', '2.', '7.', '8.', '9.']);
  });

  it('takes a level’s look from an override', async () => {
    const override = `<w:lvlOverride w:ilvl="0">${level(0, 'upperLetter', 'Part %1')}</w:lvlOverride>`;
    const numbering = CLAUSES + list(1, 1) + list(2, 1, override);
    expect(await labelsOf([numbered(1), numbered(2)], { numbering })).toEqual(['1.', 'Part B']);
  });

  it('follows styles, their bases and list styles, unless a paragraph opts out', async () => {
    const numbering =
      definition(1, level(0, 'decimal', '%1.'), level(1, 'decimal', '%1.%2', styled('Sub'))) +
      definition(2, '<w:numStyleLink w:val="Firm"/>') +
      list(1, 1) +
      list(2, 2);
    const styles =
      style('Firm', numbered(1)) +
      style('Clause', '<w:numPr><w:numId w:val="2"/></w:numPr>') +
      style('Sub', '', '<w:basedOn w:val="Clause"/>') +
      style('Quiet', '', '<w:basedOn w:val="Sub"/>');
    const paragraphs = [
      styled('Clause'),
      styled('Sub'),
      styled('Sub') + numbered(0),
      styled('Quiet'),
      numbered(1),
    ];
    expect(await labelsOf(paragraphs, { numbering, styles })).toEqual(['1.', '1.1', '1.2', '2.']);
  });

  it('shows legal numbering in digits, and lets a level run on', async () => {
    const legal = level(1, 'decimalZero', 'Section %1.%2', '<w:isLgl/><w:lvlRestart w:val="0"/>');
    const numbering = definition(1, level(0, 'upperRoman', 'Article %1'), legal) + list(1, 1);
    expect(await labelsOf(at(0, 1, 0, 1), { numbering })).toEqual([
      'Article I',
      'Section 1.01',
      'Article II',
      'Section 2.02',
    ]);
  });

  it('counts a hidden paragraph but not a deleted one', async () => {
    const body =
      p('A', numbered(1)) +
      p(deleted('B'), numbered(1) + DELETED_MARK) +
      p('C', numbered(1)) +
      p('', `${numbered(1)}<w:rPr><w:vanish/></w:rPr>`) +
      p('D', numbered(1));
    expect(await textOf(body, NUMBERING)).toBe('1. A\n2. C\n4. D');
  });

  it('shows a bullet, which is no clause', async () => {
    const numbering = definition(1, level(0, 'bullet', 'o')) + list(1, 1);
    expect(await read(p('Oak', numbered(1)), { numbering })).toMatchObject({
      text: '• Oak',
      clauses: [],
    });
  });

  it('points at every label, in text that needs no more cleaning', async () => {
    const words = fc.string({
      unit: fc.constantFrom('a', ' ', '𝒳', '\u00a0', '\u200b', '\n', '\t'),
    });
    const paragraphs = fc.array(fc.tuple(words, fc.nat(2), fc.boolean()), { minLength: 1 });
    const property = fc.asyncProperty(paragraphs, async (all) => {
      const body = all.map(([text, depth, inTable]) => {
        const clause = p(text, numbered(1, depth));
        return inTable ? `<w:tbl>${row([p(''), clause])}</w:tbl>` : clause;
      });
      const { text, clauses } = await read(body.join(''), NUMBERING);
      expect(clauses).toHaveLength(all.length);
      for (const { label, start } of clauses) expect(text.startsWith(label, start)).toBe(true);
      expect(cleanText(text)).toBe(text);
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

describe('text', () => {
  it('accepts tracked changes', async () => {
    const body =
      p(
        `${run('Fee: ')}${deleted('100')}<w:ins>${run('200')}</w:ins><w:moveFrom>${run('net')}</w:moveFrom>`,
        DELETED_MARK,
      ) +
      p(`<w:moveTo>${run(' net')}</w:moveTo>`) +
      `<w:tbl>${row([p('Old')], '<w:del/>')}${row([p('10'), p(''), p('20')])}</w:tbl>`;
    expect(await textOf(body)).toBe('Fee: 200 net\n10 | | 20');
  });

  it('gives a field’s result and never its code', async () => {
    const nested = field(code('IF ') + field(code('REF a'), 'inner') + code(' = 1'), 'clause 4');
    expect(await textOf(p(run('See ') + nested))).toBe('See clause 4');
  });

  it('reads forms, content controls, symbols and equations', async () => {
    const box = field(
      code('FORMCHECKBOX'),
      '',
      '<w:ffData><w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox></w:ffData>',
    );
    const choice = field(
      code('FORMDROPDOWN'),
      '',
      '<w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="England"/><w:listEntry w:val="Wales"/></w:ddList></w:ffData>',
    );
    const lines = [
      box + choice,
      `<w:sdt><w:sdtPr><w:alias w:val="Name"/></w:sdtPr><w:sdtContent>${run('Fixture Ltd')}</w:sdtContent></w:sdt>`,
      `<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>${run('10')}${run('2', '<w:vertAlign w:val="superscript"/>')}${run('þ', '<w:rFonts w:ascii="Wingdings"/>')}`,
      '<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>',
    ];
    expect(await textOf(lines.map((line) => p(line)).join(''))).toBe(
      '☒Wales\nFixture Ltd\n≤10²☑\n(1)/(2)',
    );
  });

  it('reads margins, live notes and each text box once, and no comments', async () => {
    const box = `<w:txbxContent>${p('Box')}</w:txbxContent>`;
    const body =
      p(
        `${run('Bo')}<w:r><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r>${run('dy')}<w:del><w:r><w:footnoteReference w:id="1"/></w:r></w:del><w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="1"/></w:r>`,
      ) +
      '<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="first" r:id="footer"/></w:sectPr>';
    const parts = {
      header: p('Head'),
      footer: p('Never shown'),
      footnotes: `<w:footnote w:id="1">${p('Gone')}</w:footnote><w:footnote w:id="2">${p('Note')}</w:footnote>`,
      comments: `<w:comment w:id="1">${p('Push back')}</w:comment>`,
    };
    expect(await read(body, parts)).toMatchObject({
      text: 'Head\n\nBody[1]\nBox\n\n[1] Note',
      hidden: ['Never shown'],
    });
  });

  it.each([
    ['vanished', '<w:vanish/>'],
    ['vanished by its style', '<w:rStyle w:val="Secret"/>'],
    ['white', '<w:color w:val="FEFEFE"/>'],
    ['microscopic', '<w:sz w:val="2"/>'],
  ])('sets apart text that is %s', async (_, properties) => {
    const styles =
      '<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>';
    expect(await read(p(run('Seen') + run('Hire me', properties)), { styles })).toMatchObject({
      text: 'Seen',
      hidden: ['Hire me'],
    });
  });

  it('keeps white text that has something behind it', async () => {
    const white = p(run('Skills', '<w:color w:val="FFFFFF"/>'));
    const cell = `<w:tcPr><w:shd w:val="clear" w:fill="003366"/></w:tcPr>${white}`;
    expect(await textOf(`<w:tbl>${row([cell])}</w:tbl>`)).toBe('Skills');
    expect(await textOf(picture(2, 'wp:anchor', 'behindDoc="1"') + white)).toBe('Skills');
  });

  it('marks text that is struck out by formatting', async () => {
    const struck = (text) => run(text, '<w:strike/>');
    const body = p(run('Fee: ') + struck('1') + struck('00') + run('200')) + p(struck('Old'));
    expect(await textOf(body)).toBe('Fee: [struck out: 100]200\n[struck out: Old]');
  });

  it('reads the strict dialect', async () => {
    expect((await read(p('Term', numbered(1)), NUMBERING, 'strict')).text).toBe('1. Term');
  });

  it('reads a letter on stationery', async () => {
    expect(
      await textOf(picture(8, 'wp:anchor', 'behindDoc="1"') + p('Dear'.repeat(50))),
    ).toHaveLength(200);
  });
});

it.each([
  ['only pictures', picture(8), 'no_readable_text', /only pictures/],
  ['a scan among typed pages', p('Terms') + picture(8), 'incomplete', /size of a page/],
  [
    'a scan behind a caption',
    p('Scan 1') + picture(8, 'wp:anchor', 'behindDoc="1"'),
    'incomplete',
    /size of a page/,
  ],
  ['imported content', `${p('Terms')}<w:altChunk r:id="x"/>`, 'incomplete', /imports/],
  [
    'an embedded sheet',
    p('<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>'),
    'incomplete',
    /embedded/,
  ],
  ['numbers from fields', p(field(code('LISTNUM'))), 'incomplete', /LISTNUM/],
  ['a field code with no end', p('A') + p(mark('begin')) + p('B'), 'incomplete', /damaged/],
  [
    'a missing header',
    `${p('A')}<w:sectPr><w:headerReference r:id="x"/></w:sectPr>`,
    'incomplete',
    /damaged/,
  ],
])('refuses %s', async (_, body, code, cause) => {
  await expect(read(body)).rejects.toMatchObject({
    problem: { code, message: expect.stringMatching(cause) },
  });
});
