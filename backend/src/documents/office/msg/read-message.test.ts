import { expect, it } from 'vitest';
import { doc, msg } from '../../../../test/support/office/compound-files.ts';
import { interpretMail } from '../../interpret-mail.ts';
import { createAllowance } from '../../limits.ts';
import { parseMsg, readOffice } from '../index.ts';

const SUBJECT = '0037001F';
const BODY = '1000001F';
const parse = (bytes) => parseMsg(bytes, createAllowance());
const read = async (properties, attachments) =>
  interpretMail(parse(msg({ properties, attachments })), createAllowance());

/** Compressed RTF in which every byte is a literal. */
function compressed(rtf) {
  const groups = rtf
    .match(/.{1,8}/gs)
    .map((literals) => `\0${literals}`)
    .join('');
  const stored = Buffer.from(`\0\0\0\0\0\0\0\0LZFu\0\0\0\0${groups}`, 'latin1');
  stored.writeUInt32LE(stored.length - 4);
  return stored;
}

it('reads a mail that never left Exchange', async () => {
  const { key, mail } = await read({
    [SUBJECT]: 'Order',
    [BODY]: 'Two chairs',
    '0042001F': 'Ann Fixture',
    '0065001F': '/O=FIRM/CN=ANN',
    '5D02001F': 'Ann@firm.example',
    '1035001F': '<1@firm.example>',
  });
  expect(key).toBe('1@firm.example');
  expect(mail).toMatchObject({
    from: 'ann@firm.example',
    fromName: 'Ann Fixture',
    subject: 'Order',
    text: 'Two chairs',
  });
});

it('prefers the headers with which a mail arrived', async () => {
  const headers =
    'From: a@one.example\r\nReply-To:\r\n b@two.example\r\nMessage-ID: <2@one.example>\r\n';
  expect(await read({ [BODY]: 'Hi', '007D001F': headers })).toMatchObject({
    key: '2@one.example',
    mail: { from: 'a@one.example', replyTo: 'b@two.example' },
  });
});

it.each([
  [
    'the locale’s code page',
    { '1000001E': Buffer.from('93fa967b', 'hex'), '3FF10003': 1041, '3FDE0003': 50220 },
    '日本',
  ],
  ['a stated code page', { '1000001E': Buffer.from('c4e0', 'hex'), '3FFD0003': 1251 }, 'Да'],
  ['HTML alone', { '10130102': Buffer.from('<p>£5</p>'), '3FDE0003': 65001 }, '£5'],
  ['RTF alone', { '10090102': compressed("{\\rtf1 \\'a35{\\v no}\\par}") }, '£5'],
  [
    'HTML inside RTF',
    {
      '10090102': compressed(
        '{\\rtf1\\fromhtml1{\\*\\htmltag <p>}\\htmlrtf no\\htmlrtf0 Yes{\\*\\htmltag <i hidden>}no{\\*\\htmltag </i></p>}}',
      ),
    },
    'Yes',
  ],
])('reads a body in %s', async (_, properties, text) => {
  expect((await read(properties)).mail.text).toBe(text);
});

it.each([
  ['REPORT.IPM.Note.NDR', 'bounce'],
  ['REPORT.IPM.Note.IPNRN', 'auto_reply'],
  ['IPM.Note.Rules.OofTemplate.Microsoft', 'auto_reply'],
])('takes the class %s for a %s', async (name, kind) => {
  expect((await read({ '001A001F': name, [BODY]: 'Hi' })).kind).toBe(kind);
});

it('reads embedded messages and the files inside them', async () => {
  const content = Buffer.from('%PDF-\0\xff', 'latin1');
  const file = { properties: { '3707001F': 'Devis été.pdf', '37010102': content } };
  const message = { properties: { [SUBJECT]: 'Été', [BODY]: 'Inner' }, attachments: [file] };
  const { mail, files } = await read({ [BODY]: 'Outer' }, [{ properties: {}, message }]);
  expect(mail.text).toMatch(/^Outer\n[^]*Subject: Été\n\nInner$/);
  expect(files).toMatchObject([{ name: 'Devis été.pdf', content: new Uint8Array(content) }]);
});

it('refuses sealed mail, other items, deep nesting and a file cut short', async () => {
  const nested = (depth) => ({
    properties: {},
    attachments: depth ? [{ properties: {}, message: nested(depth - 1) }] : [],
  });
  await expect(read({ '001A001F': 'IPM.Note.SMIME' })).rejects.toThrow(/sealed/);
  await expect(read({ '001A001F': 'IPM.Contact' })).rejects.toThrow(/contact/);
  expect(() => parse(msg(nested(6)))).toThrow(/levels of attached/);
  expect(() => parse(msg({ properties: { [BODY]: 'x'.repeat(5000) } }).subarray(0, 6000))).toThrow(
    /cut short/,
  );
});

it('tells mail from documents', async () => {
  expect(parse(doc(['A\r']))).toBeUndefined();
  expect(parse(Buffer.from('From: a@one.example'))).toBeUndefined();
  expect(await readOffice(msg({ properties: {} }))).toBeUndefined();
});
