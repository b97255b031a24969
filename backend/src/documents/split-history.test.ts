import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitHistory } from './split-history.ts';

const WROTE = 'On Mon, 4 Jan 2027 at 09:00, Shop <shop@maker.example> wrote:';
const OUTLOOK = 'From: Shop\nSent: 04 January 2027\nTo: Jo\nSubject: Table\n\nWhich wood?';

it.each([
  ['above', `Oak.\n\n${WROTE}\n\n> Which wood?`, 'Oak.'],
  ['below', `${WROTE}\n> Which wood?\n\nOak.`, 'Oak.'],
  ['between', `${WROTE}\n> Which wood?\nOak.\n> Size?\n>2m`, 'Oak.\n>2m'],
  [
    'above a wrapped attribution',
    `Oak.\n${WROTE.replace(' wrote', '\nwrote')}\n> Which wood?`,
    'Oak.',
  ],
  ['just above an attribution', `On 5 May, please.\n${WROTE}\n> Which wood?`, 'On 5 May, please.'],
  ['above Outlook’s headers', `Oak.\n\n-----Original Message-----\n${OUTLOOK}`, 'Oak.'],
])('finds new text written %s', (_, body, text) => {
  expect(splitHistory(body, 'Re: Table')).toEqual({
    text,
    history: expect.stringContaining('Which wood?'),
  });
});

it.each([
  ['Outlook’s forward', 'FW: Table', `For you.\n\n${OUTLOOK}`],
  ['Apple’s forward', 'Re: Table', 'For you.\n\n> Begin forwarded message:\n>\n> A bench.'],
  ['a web form', 'Website enquiry', `New enquiry\n${OUTLOOK}`],
  ['answers typed into a quote', 'RE: Table', `Answers below.\n\n${OUTLOOK} Oak.`],
  ['a quote with nothing above it', 'RE: Table', `${OUTLOOK} Oak.`],
  ['">" as a bullet', 'Table', 'I need:\n> a table\n> a bench'],
])('keeps all of %s as text', (_, subject, body) => {
  expect(splitHistory(body, subject)).toEqual({ text: body, history: '' });
});

it('never drops a line, nor files an unquoted one as history', async () => {
  const line = fc.constantFrom('', 'New words.', 'On 5 May then.', '> Old words.', '>', WROTE);
  const filled = (text) => text.split('\n').filter(Boolean).sort();
  await fc.assert(
    fc.property(fc.array(line), fc.constantFrom('Re: a', 'Fwd: a', 'a'), (lines, subject) => {
      const { text, history } = splitHistory(lines.join('\n'), subject);
      expect(filled(`${text}\n${history}`)).toEqual(filled(lines.join('\n')));
      expect(history).not.toMatch(/New words|May then/);
    }),
    { seed: 3, numRuns: 500 },
  );
});
