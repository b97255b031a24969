import { expect, it } from 'vitest';
import { readOffice } from '../index.ts';

const { raw } = String;
const read = (content) => readOffice(Buffer.from(`{\\rtf1\\ansi ${content}}`, 'latin1'));
const LIST = raw`{\*\listtable{\list{\listlevel\levelnfc2\levelstartat1{\leveltext\'03(\'00);}}\listid5}}{\*\listoverridetable{\listoverride\listid5\ls1}}`;

it.each([
  ['tracked changes', raw`Fee {\deleted 100}{\revised 200}{\mvf  net}`, 'Fee 200'],
  ['the document’s code page', raw`\ansicpg1250 \'a3\'f3d\'9f`, 'Łódź'],
  ['a font’s two-byte code page', raw`{\fonttbl{\f1\fcharset128 Mincho;}}{\f1\'95\\}\'a3`, '表£'],
  ['Unicode, less its fallback', '\\u8364?5 {\\uc2\\u-10179??\\u-8704??}', '€5 😀'],
  ['text struck out', raw`Fee {\strike 100}200`, 'Fee [struck out: 100]200'],
  ['fields', raw`See {\field{\*\fldinst REF a}{\fldrslt 4.2}}`, 'See 4.2'],
  [
    'a check box',
    raw`Yes {\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}}`,
    'Yes ☒',
  ],
  ['a table', raw`\intbl 10\cell\cell 20\cell\row\pard End`, '10 | | 20\nEnd'],
  [
    'margins and notes',
    raw`{\header Head}{\footer Foot}Body{\footnote Note}{\*\annotation No}`,
    'Head\n\nBody[1]\n\n[1] Note\n\nFoot',
  ],
  ['a text box once', raw`A{\shp{\*\shpinst{\sp{\sn x}}{\shptxt Box}}{\shprslt Box}}`, 'A\nBox'],
  ['binary data', raw`A{\pict\bin2 }}}B`, 'AB'],
  ['stored numbers', raw`{\pntext 4.\tab}Fees\par Plain\par`, '4. Fees\nPlain'],
  ['numbers that are not stored', raw`${LIST}\ls1 A\par B`, '(i) A\n(ii) B'],
  [
    'numbers after a deleted clause',
    raw`${LIST}\ls1{\listtext (i)}{\deleted A\par}{\listtext (ii)}B\par`,
    '(i) B',
  ],
])('reads %s', async (_, content, text) => {
  expect((await read(content)).text).toBe(text);
});

it('sets apart unseen text', async () => {
  const content = raw`{\colortbl;\red255\green255\blue255;}Seen{\v a}{\cf1 b}{\fs2 c}`;
  expect(await read(content)).toMatchObject({ text: 'Seen', hidden: ['abc'] });
});

it.each([
  ['numbers that it cannot reproduce', raw`{\*\pn\pnlvlbody\pndec}Fees\par`],
  ['text after the closing brace', raw`A}\par B`],
])('refuses %s', async (_, content) => {
  await expect(read(content)).rejects.toMatchObject({ problem: { code: 'incomplete' } });
});
