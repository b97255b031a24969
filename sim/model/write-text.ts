import { cycle } from '../support/random.ts';
import type { Material } from './material.ts';

const LONGEST_SUMMARY = 400;

// The lists' lengths share no factor, so consecutive wordings repeat only after their product.
const LEADS = [
  'The sender writes:',
  'In brief:',
  'Main point:',
  'Message received, saying:',
  'Summary of the message:',
  'They say:',
  'Key detail:',
] as const;
const NOTES = [
  'A reply is expected.',
  'Needs a follow-up.',
  'Nothing else is raised.',
  'Worth answering soon.',
  'See the message for the rest.',
] as const;
const GREETINGS = ['Dear', 'Hello', 'Good day,'] as const;
const THANKS = [
  'Thank you for your message',
  'Many thanks for writing to us',
  'Thanks for getting in touch',
  'We are grateful for your note',
  'Thank you for taking the time to write',
  'We have received your message',
  'It was good of you to contact us',
] as const;
const PROMISES = [
  'We are looking into it and will come back to you shortly.',
  'A colleague is checking the details and will write again soon.',
  'We will go through the particulars and let you know where things stand.',
  'It is with the right person now, and you will hear from us before long.',
  'We will confirm the next steps as soon as we have checked our records.',
] as const;
const FAREWELLS = ['Kind regards', 'With best wishes', 'Yours sincerely', 'Warm regards'] as const;

/** Cuts between words, so that no placeholder is left in half. */
function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const space = text.lastIndexOf(' ', limit);
  return text.slice(0, space > 0 ? space : limit).toWellFormed();
}

function summary({ subject, body }: Material, wording: number): string {
  const sentences = body
    .slice(0, 2000)
    .split(/(?<=[.?!])\s+|\n\s*\n/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim());
  const gist = sentences.find((sentence) => sentence.length > 30) ?? subject ?? sentences[0] ?? '';
  return `${cycle(LEADS, wording)} "${clip(gist, 160)}" ${cycle(NOTES, wording)}`;
}

function reply({ subject, text }: Material, wording: number): string {
  const person = /\[PERSON_\d+\]/.exec(text)?.[0] ?? 'customer';
  const topic = subject === undefined ? '' : ` about "${clip(subject, 120)}"`;
  return [
    `${cycle(GREETINGS, wording)} ${person},`,
    `${cycle(THANKS, wording)}${topic}. ${cycle(PROMISES, wording)}`,
    cycle(FAREWELLS, wording),
  ].join('\n\n');
}

/** A summary for a short field and a reply for a long one. Each `wording` reads differently. */
export function writeText(material: Material, wording: number, limit = LONGEST_SUMMARY): string {
  return clip((limit > LONGEST_SUMMARY ? reply : summary)(material, wording), limit);
}
