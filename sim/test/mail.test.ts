import * as fc from 'fast-check';
import PostalMime from 'postal-mime';
import { expect, test } from 'vitest';
import { encodeWords, serialise, textPart } from '../inbox/mime.ts';
import { composeMail, generateInbox } from '../index.ts';
import { ask, question, simulator, textOf } from './harness.ts';

const inbox = generateInbox({ seed: 1, enquiries: 300 });

test('a seed gives one inbox, with unique references and every kind', () => {
  expect(generateInbox({ seed: 1, enquiries: 300 })).toEqual(inbox);
  expect(generateInbox({ seed: 2, enquiries: 300 })).not.toEqual(inbox);
  const more = generateInbox({ seed: 1, enquiries: 5, firstNumber: 401 });
  expect(new Set([...inbox, ...more].map((mail) => mail.reference)).size).toBe(309);
  expect(new Set(inbox.map((mail) => mail.kind)).size).toBe(8);
  expect(inbox.filter((mail) => mail.kind === 'unsure')).toHaveLength(18);
});

test('every mail parses with its accents intact, in a variety of shapes', async () => {
  for (const { raw, reference, messageId } of inbox) {
    const parsed = await PostalMime.parse(raw);
    expect(parsed).toMatchObject({ messageId, subject: expect.stringContaining(`[${reference}]`) });
    expect(parsed.from.address).toMatch(/\.example$/);
    expect(parsed.text ?? parsed.html).not.toMatch(/[\uFFFDÃ]|\{(item|town|day)\}/);
  }
  const all = inbox.map((mail) => mail.raw).join();
  for (const shape of ['iso-8859-1', 'base64', 'text/html', 'Forwarded message', 'In-Reply-To']) {
    expect(all).toContain(shape);
  }
});

test('the model is sure of every kind of enquiry but the unsure', async () => {
  const sim = await simulator();
  for (const { raw, kind } of inbox.slice(0, -2)) {
    const { subject, text, html } = await PostalMime.parse(raw);
    const answer = JSON.parse(textOf(await ask(sim, question({ subject, text: text ?? html }))));
    const category = kind === 'injection' ? 'quote' : kind;
    expect(answer, subject).toMatchObject(
      kind === 'unsure' ? { confidence: 'low' } : { category, confidence: 'high' },
    );
  }
});

test('any text survives each transfer encoding', async () => {
  const line = fc.string({ unit: 'grapheme', size: 'medium' }).map((text) => `a${text}z`);
  await fc.assert(
    fc.asyncProperty(
      line,
      fc.constantFrom('quoted-printable', 'base64'),
      async (text, transfer) => {
        const { headers, body } = textPart('plain', text, { transfer, charset: 'utf-8' });
        const subject = encodeWords(`é${text}`);
        const parsed = await PostalMime.parse(
          serialise({ headers: { ...headers, subject }, body }),
        );
        expect(parsed.text.trimEnd()).toBe(text);
        expect(parsed.subject).toBe(`é${text}`);
        expect(body).not.toMatch(/.{77}/);
      },
    ),
    { seed: 1 },
  );
});

test('a composed mail takes HTML alone and lets a header replace the usual one', async () => {
  const mail = composeMail({
    reference: 'T-1',
    html: '<p>Hi</p>',
    headers: { 'message-id': '<x@mail.example>' },
  });
  expect(mail.messageId).toBe('<x@mail.example>');
  expect(mail.raw).not.toContain('text/plain');
  expect(await PostalMime.parse(mail.raw)).toMatchObject({
    subject: 'Enquiry [T-1]',
    messageId: mail.messageId,
  });
});
