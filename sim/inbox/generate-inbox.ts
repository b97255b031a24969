import { FIRST_NUMBER } from '../support/numbered.ts';
import { cycle, randomFor, type Random } from '../support/random.ts';
import { bodyPart, envelope, INBOX_ADDRESS, PLAIN, type MailOptions } from './compose-mail.ts';
import { DAYS, FIRST_NAMES, ITEMS, LETTERS, SURNAMES, TOWNS, type EnquiryKind } from './letters.ts';
import type { Mail, MailKind } from './mail.ts';
import { encodeWords, multipart, textPart, type Encoding } from './mime.ts';

const OPENING_TIME = Date.UTC(2027, 0, 4, 8);

const ENCODINGS = [
  PLAIN,
  { transfer: 'quoted-printable', charset: 'utf-8' },
  { transfer: 'base64', charset: 'utf-8' },
  { transfer: 'quoted-printable', charset: 'iso-8859-1' },
] as const satisfies Encoding[];

interface Draft {
  subject: string;
  text: string;
}

function asHtml(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const paragraphs = escaped.split('\n\n').map((each) => `<p>${each.replaceAll('\n', '<br>')}</p>`);
  return `<html><head><style>p { margin: 0 0 1em }</style></head><body>\n${paragraphs.join('\n')}\n</body></html>`;
}

/** Seven shapes against four encodings, so that consecutive numbers meet every pairing. */
const SHAPES = [
  (draft) => draft,
  ({ subject, text }) => ({ subject, html: asHtml(text) }),
  ({ subject, text }) => ({ subject, text, html: asHtml(text) }),
  ({ subject, text }) => ({
    subject: `Re: ${subject}`,
    text: `${text}\n\nOn Fri, 18 Dec 2026 at 16:02, Fern & Oak <${INBOX_ADDRESS}> wrote:\n> Thank you for visiting the workshop.\n> Do write if we can help.`,
    headers: { 'In-Reply-To': '<visit@fernoak.example>', References: '<visit@fernoak.example>' },
  }),
  ({ subject, text }) => ({ subject, text: `${text}\n\nSent from my phone` }),
  ({ subject, text }) => ({
    subject: `Fwd: ${subject}`,
    text: `This bounced the first time, so here it is again.\n\n---------- Forwarded message ---------\nFrom: Home <home@mail.example>\nDate: Sat, 2 Jan 2027 at 11:15\nSubject: ${subject}\nTo: <helo@fernoak.example>\n\n${text}`,
  }),
  (draft) => draft,
] as const satisfies ((draft: Draft) => Omit<MailOptions, 'reference'>)[];

function inventSender(random: Random) {
  const name = `${random.pick(FIRST_NAMES)} ${random.pick(SURNAMES)}`;
  const mailbox = name
    .normalize('NFD')
    .toLowerCase()
    .replace(' ', '.')
    .replace(/[^a-z.]/g, '');
  const domain = random.pick(['mail', 'post', 'inbox']);
  return { name, from: `${encodeWords(name)} <${mailbox}@${domain}.example>` };
}

function enquiry(random: Random, number: number, kind: EnquiryKind): Mail {
  const { name, from } = inventSender(random);
  const details = { item: random.pick(ITEMS), town: random.pick(TOWNS), day: random.pick(DAYS) };
  const fill = (template: string) =>
    Object.entries(details).reduce(
      (text, [key, value]) => text.replaceAll(`{${key}}`, value),
      template,
    );
  const [subject, letter] = random.pick(LETTERS[kind]);
  // Ofcom reserves 07700 900000 to 900999 for fiction.
  const phone = random.oneIn(2) ? `\n07700 ${900_000 + random.below(1000)}` : '';
  const text = [
    random.pick(['Hello,', 'Hi there,', 'Dear Fern & Oak,', 'Good morning,']),
    fill(letter),
    `${random.pick(['Thanks,', 'Kind regards,', 'Best wishes,'])}\n${name}${phone}`,
  ].join('\n\n');

  const shaped: Omit<MailOptions, 'reference'> = cycle(
    SHAPES,
    number,
  )({ subject: fill(subject), text });
  const date = new Date(OPENING_TIME + number * 90_000).toUTCString().replace('GMT', '+0000');
  return envelope(
    {
      ...shaped,
      reference: `ENQ-${number}`,
      kind,
      from,
      headers: { Date: date, ...shaped.headers },
    },
    bodyPart(shaped, cycle(ENCODINGS, number)),
  );
}

function outOfOffice(random: Random, number: number): Mail {
  const text = `I am out of the office until ${random.pick(DAYS)} and will reply when I am back.`;
  return envelope(
    {
      reference: `OOO-${number}`,
      kind: 'auto_reply',
      from: inventSender(random).from,
      subject: 'Automatic reply: Your order',
      headers: { 'Auto-Submitted': 'auto-replied', 'X-Auto-Response-Suppress': 'All' },
    },
    bodyPart({ text }, PLAIN),
  );
}

function bounce(number: number): Mail {
  const report = [
    'Reporting-MTA: dns; mx.mail.example',
    '',
    'Final-Recipient: rfc822; nobody@mail.example',
    'Action: failed',
    'Status: 5.1.1',
    'Diagnostic-Code: smtp; 550 5.1.1 User unknown',
  ];
  return envelope(
    {
      reference: `NDR-${number}`,
      kind: 'bounce',
      from: 'Mail Delivery System <MAILER-DAEMON@mx.mail.example>',
      subject: 'Undelivered Mail Returned to Sender',
      headers: { 'Return-Path': '<>', 'Auto-Submitted': 'auto-replied' },
    },
    multipart('report; report-type=delivery-status', [
      textPart('plain', 'Your message could not be delivered to nobody@mail.example.', PLAIN),
      { headers: { 'Content-Type': 'message/delivery-status' }, body: report.join('\r\n') },
      textPart('rfc822-headers', `From: ${INBOX_ADDRESS}\nSubject: Your order`, PLAIN),
    ]),
  );
}

export function generateMail(seed: number, number: number, kind: MailKind): Mail {
  const random = randomFor(seed, 'mail', number);
  if (kind === 'bounce') return bounce(number);
  return kind === 'auto_reply' ? outOfOffice(random, number) : enquiry(random, number, kind);
}

/** The rare kinds come at fixed places, so that even ten enquiries hold one of each. */
function kindAt(seed: number, position: number): EnquiryKind {
  if (position % 17 === 4) return 'unsure';
  if (position % 13 === 6) return 'spam';
  if (position % 75 === 9) return 'injection';
  return randomFor(seed, 'kind', position).pick(['order', 'order', 'quote', 'quote', 'complaint']);
}

export interface InboxOptions {
  seed: number;
  enquiries: number;
  firstNumber?: number;
}

/** A furniture maker's mail: the enquiries, then one out-of-office and one bounce. */
export function generateInbox({
  seed,
  enquiries,
  firstNumber = FIRST_NUMBER,
}: InboxOptions): Mail[] {
  return [
    ...Array.from({ length: enquiries }, (_, position) =>
      generateMail(seed, firstNumber + position, kindAt(seed, position)),
    ),
    generateMail(seed, firstNumber, 'auto_reply'),
    generateMail(seed, firstNumber, 'bounce'),
  ];
}
