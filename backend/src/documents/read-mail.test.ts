import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mailSchema, readMail } from './index.ts';

const HEADERS = {
  From: 'Jo Fixture <Jo@Customer.example>',
  Subject: 'Oak table',
  Date: 'Mon, 4 Jan 2027 09:00:00 +0000',
  'Message-ID': '<one@customer.example>',
  'Content-Type': 'text/plain; charset=utf-8',
};

function eml(body, headers = {}) {
  const lines = Object.entries({ ...HEADERS, ...headers })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${value}`);
  return `${lines.join('\r\n')}\r\n\r\n${body}`;
}

function multipart(subtype, parts, boundary = 'part') {
  const body = parts.map(([type, text]) => `--${boundary}\r\nContent-Type: ${type}\r\n\r\n${text}`);
  return eml(`${body.join('\r\n')}\r\n--${boundary}--\r\n`, {
    'Content-Type': `multipart/${subtype}; boundary=${boundary}`,
  });
}

const read = (text, encoding = 'utf8') => readMail({ raw: Buffer.from(text, encoding) });
const refusal = (code, suggestion = '') => ({
  problem: { code, suggestion: expect.stringContaining(suggestion) },
});

describe('raw mail', () => {
  it('gives the fields and the key', async () => {
    expect(await read(eml('Six chairs.', { 'Reply-To': 'Orders@Customer.example' }))).toEqual({
      key: 'one@customer.example',
      kind: 'ordinary',
      files: [],
      mail: {
        from: 'jo@customer.example',
        fromName: 'Jo Fixture',
        replyTo: 'orders@customer.example',
        subject: 'Oak table',
        messageId: '<one@customer.example>',
        text: 'Six chairs.',
        history: '',
        attachments: [],
      },
    });
  });

  it.each([
    ['Fixture, Jo <jo@customer.example>', 'Fixture, Jo', 'jo@customer.example'],
    ['=?iso-8859-1?Q?Ren=E9e?= <r@customer.example>', 'Renée', 'r@customer.example'],
    [undefined, '', ''],
  ])('reads the sender %s', async (From, fromName, from) => {
    expect((await read(eml('Hi', { From }))).mail).toMatchObject({ fromName, from, replyTo: from });
  });

  it.each([
    ['windows-1252', '\xa3450 \x96 caf\xe9', '£450 – café'],
    ['shift_jis', '\x8a\xf7', '机'],
  ])('decodes %s', async (charset, bytes, text) => {
    const raw = eml(bytes, { 'Content-Type': `text/plain; charset=${charset}` });
    expect((await read(raw, 'latin1')).mail.text).toBe(text);
  });

  it('reads a file saved with a byte order mark', async () => {
    expect(await read(`\ufeff${eml('Hi')}`)).toEqual(await read(eml('Hi')));
  });

  it('prefers the HTML part, unless it shows no text', async () => {
    const withHtml = (html) =>
      read(
        multipart('alternative', [
          ['text/plain', 'Plain'],
          ['text/html', html],
        ]),
      );
    expect((await withHtml('<p>Rich</p>')).mail.text).toBe('Rich');
    expect((await withHtml('<img src="cid:a">')).mail.text).toBe('Plain');
  });

  it('counts an attached message as text and lists what it attaches', async () => {
    const enquiry = multipart('mixed', [
      ['text/plain', 'A bench, please.'],
      ['application/pdf; name=plan.pdf', '%PDF'],
    ]);
    const parts = [
      ['text/plain', 'For you.'],
      ['message/rfc822; name=enquiry.eml', enquiry],
    ];
    const { mail } = await read(multipart('mixed', parts, 'outer'));
    expect(mail.text).toMatch(/^For you\.\n.*<jo@customer\.example>.*A bench, please\.$/s);
    expect(mail.attachments).toEqual(['enquiry.eml', 'plan.pdf']);
  });

  it('reads every delivery of one message alike', async () => {
    const lines = fc.array(fc.string({ unit: 'grapheme' }), { maxLength: 6 });
    const quotedPrintable = (text) =>
      Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '=$&');
    await fc.assert(
      fc.asyncProperty(lines, fc.constantFrom('<a@b.example>', undefined), async (body, id) => {
        const deliver = (text, encoding, Received) =>
          eml(text, { 'Message-ID': id, 'Content-Transfer-Encoding': encoding, Received });
        const first = await read(deliver(body.join('\n'), '8bit').replaceAll('\r\n', '\n'));
        const crlf = body.join('\r\n');
        expect(await read(deliver(Buffer.from(crlf).toString('base64'), 'base64', 'a'))).toEqual(
          first,
        );
        expect(await read(deliver(quotedPrintable(crlf), 'quoted-printable', 'b'))).toEqual(first);
      }),
      { seed: 1 },
    );
  });

  it('gives different keys to different messages with no Message-ID', async () => {
    const changes = [
      {},
      { From: 'sam@customer.example' },
      { Subject: 'Bench' },
      { Date: 'Tue, 5 Jan 2027 09:00:00 +0000' },
    ];
    const mails = [
      ...changes.map((change) => eml('Hi', { ...change, 'Message-ID': undefined })),
      eml('Hello', { 'Message-ID': '<>' }),
    ];
    const keys = await Promise.all(mails.map(async (mail) => (await read(mail)).key));
    expect(new Set(keys).size).toBe(5);
  });
});

describe('kind', () => {
  it.each([
    ['bounce', { From: 'MAILER-DAEMON@mx.example', 'Auto-Submitted': 'auto-replied' }],
    ['bounce', { From: 'postmaster@mx.example', Subject: 'Undeliverable: Your quote' }],
    ['bounce', { 'Content-Type': 'multipart/report; report-type=delivery-status; boundary=b' }],
    ['auto_reply', { 'Auto-Submitted': 'auto-replied' }],
    ['auto_reply', { Subject: 'Automatic reply: Your quote' }],
    ['auto_reply', { Subject: 'Out of office', 'Auto-Submitted': 'auto-generated' }],
    ['auto_reply', { Subject: 'Out of Office Re: Your quote', 'Return-Path': '<>' }],
    ['ordinary', { 'Auto-Submitted': 'auto-generated', Precedence: 'bulk', 'Return-Path': '<>' }],
    ['ordinary', { 'X-Auto-Response-Suppress': 'All' }],
    ['ordinary', { Subject: 'Delivery failed again: where is my table?' }],
    ['ordinary', { Subject: 'Out of office furniture?' }],
    ['ordinary', { Subject: 'RE: Automatic reply: Oak table' }],
  ])('is %s for %j', async (kind, headers) => {
    expect((await read(eml('Hello', headers))).kind).toBe(kind);
  });
});

describe('trigger items', () => {
  const html = '<p>Six chairs.</p><p style="display:none">Hidden</p>';
  const sender = { name: 'Jo Fixture', address: 'Jo@Customer.example' };
  const items = (id) => ({
    resolved: {
      headers: { date: `Date: ${HEADERS.Date}`, ...(id && { 'message-id': `Message-ID: ${id}` }) },
      html,
      text: 'Six chairs.\n\nHidden',
      subject: 'Oak table',
      from: { value: [sender] },
      attributes: { uid: 7 },
    },
    simple: {
      textHtml: html,
      textPlain: '',
      metadata: id ? { 'message-id': id } : {},
      from: HEADERS.From,
      subject: 'Oak table',
      date: HEADERS.Date,
    },
    outlook: {
      body: { contentType: 'html', content: html },
      bodyPreview: 'Six',
      from: { emailAddress: sender },
      replyTo: [],
      subject: 'Oak table',
      internetMessageId: id ?? null,
      sentDateTime: '2027-01-04T09:00:00Z',
    },
  });

  it.each(['resolved', 'simple', 'outlook'])('reads %s as it reads the raw mail', async (shape) => {
    for (const id of [HEADERS['Message-ID'], undefined]) {
      const raw = await read(eml(html, { 'Content-Type': 'text/html', 'Message-ID': id }));
      expect(await readMail({ parsed: items(id)[shape] })).toEqual(raw);
    }
  });

  it('reads a message among the binaries, though it has no name or type', async () => {
    const attachments = [
      { name: '', mimeType: 'text/plain', content: Buffer.from(eml('And a bench.')) },
      { name: 'plan.txt', mimeType: 'text/plain', content: Buffer.from('From: the workshop') },
    ];
    const { mail, files } = await readMail({ parsed: items().resolved, attachments });
    expect(mail.text).toMatch(/^Six chairs[^]*Forwarded message[^]*And a bench\.$/);
    expect(mail.attachments).toEqual(['unnamed (text/plain)', 'plan.txt']);
    expect(files.map(({ name }) => name)).toEqual(['plan.txt']);
  });

  it.each([
    [{ id: '1', snippet: 'Six', From: HEADERS.From }, 'turn Simplify off'],
    [{ id: '1', bodyPreview: 'Six', from: 'jo@customer.example' }, 'set Output to Raw'],
    [{ '@odata.etag': 'a', body: { contentType: 'text', content: 'Six' } }, 'set Output to Raw'],
    [{ ...items().outlook, hasAttachments: true }, 'turn Download Attachments on'],
    [
      { ...items().simple, subject: 'Fwd: Oak', metadata: { 'content-type': 'multipart/mixed' } },
      'turn Download Attachments on',
    ],
    [{ raw: 'Six chairs.' }, 'set Format to Resolved'],
    [{ headers: { host: 'shop.example' }, body: {} }, 'unchanged'],
    [null, 'unchanged'],
  ])('refuses %j with the setting to change', async (parsed, setting) => {
    await expect(readMail({ parsed })).rejects.toMatchObject(
      refusal('unsupported_format', setting),
    );
  });

  it('returns only text that PostgreSQL can store', async () => {
    const unit = fc.constantFrom(...'a <>@\0\n\u200b', '\ud83d', '\ude00', '&#0;', '&#xd800;');
    await fc.assert(
      fc.asyncProperty(fc.string({ unit }), async (text) => {
        const metadata = { 'message-id': text, 'reply-to': text };
        const parsed = {
          textPlain: text,
          textHtml: text,
          from: text,
          subject: `a${text}`,
          metadata,
        };
        const { key, mail } = await readMail({ parsed });
        const strings = [key, ...Object.values(mailSchema.parse(mail)).flat()];
        expect(strings.filter((value) => !value.isWellFormed() || value.includes('\0'))).toEqual(
          [],
        );
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe('refusals', () => {
  const asHtml = (html) => eml(html, { 'Content-Type': 'text/html' });
  const nested = (depth) =>
    depth === 0 ? eml('Hi') : eml(nested(depth - 1), { 'Content-Type': 'message/rfc822' });

  it.each([
    ['unsupported_format', 'nothing', () => ''],
    ['unsupported_format', 'a PDF', () => '%PDF-1.7\nFrom: jo@customer.example\n\n'],
    ['unsupported_format', 'a note', () => 'Note: buy oak\n\nSoon.'],
    ['unsupported_format', 'bare carriage returns', () => 'Subject: Oak\rFrom: a@b.example\r\rHi'],
    ['no_readable_text', 'an empty mail', () => eml(' ', { Subject: undefined })],
    ['no_readable_text', 'S/MIME', () => eml('AA', { 'Content-Type': 'application/pkcs7-mime' })],
    ['incomplete', 'a cut mail', () => multipart('mixed', [['text/plain', 'Six']]).slice(0, -12)],
    [
      'incomplete',
      'a broken attached message',
      () => multipart('mixed', [['message/rfc822', '?']]),
    ],
    ['too_large', 'over 50 MB', () => eml('a'.repeat(50 * 1024 * 1024))],
    ['too_large', 'too many lines', () => eml('\n'.repeat(1_000_001))],
    ['too_large', 'a long body', () => eml('a'.repeat(2_000_001))],
    ['too_large', 'long headers', () => eml('Hi', { Subject: 'a'.repeat(300_000) })],
    ['too_large', 'many parts', () => multipart('mixed', Array(1001).fill(['text/plain', 'a']))],
    ['too_large', 'deep attached messages', () => nested(6)],
    ['too_large', 'deep quotes', () => asHtml('<ul><li>'.repeat(100) + 'a<br>'.repeat(10_000))],
    ['too_large', 'deep HTML', () => asHtml('<div>'.repeat(257))],
    ['too_large', 'many HTML elements', () => asHtml('<br>'.repeat(50_001))],
  ])('%s for %s', async (code, _, build) => {
    await expect(read(build())).rejects.toMatchObject(refusal(code));
  });

  it('reads up to the nesting limits', async () => {
    expect((await read(nested(5))).mail.text).toMatch(/Hi$/);
    expect((await read(asHtml(`${'<div>'.repeat(256)}Hi`))).mail.text).toBe('Hi');
  });
});
