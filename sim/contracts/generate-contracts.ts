import type { Paragraph } from '../files/paragraph.ts';
import { writeFile, type Format, type WrittenFile } from '../files/write-file.ts';
import { FIRST_NUMBER, generateNumbered, type Batch } from '../support/numbered.ts';
import { cycle, randomFor, type NonEmpty } from '../support/random.ts';
import { draftClauses, type Departure, type Drafting } from './clauses.ts';
import { inventParties, inventTerms, pounds, type Party, type Terms } from './deal.ts';
import { SUBJECTS } from './subjects.ts';

/** Ready for `drop.put`. */
export interface Contract extends WrittenFile {
  reference: string;
  fields: { matter: string; client_name: string; counterparty: string };
  /** The client's full name, then the counterparty's. */
  parties: [string, string];
  /** The distinctive part of each party's name, and who signed. */
  names: string[];
  terms: Terms;
  departure: Departure | undefined;
  trackedChanges: boolean;
}

interface Plan {
  kind: keyof typeof SUBJECTS;
  format: Format;
  departure?: Departure;
  trackedChanges?: true;
}

const PLANS: NonEmpty<Plan> = [
  { kind: 'services', format: 'pdf' },
  { kind: 'supply', format: 'docx', trackedChanges: true },
  { kind: 'software', format: 'pdf', departure: 'uncapped_indemnity' },
  { kind: 'nda', format: 'docx' },
  { kind: 'nda', format: 'scan' },
  { kind: 'supply', format: 'pdf', departure: 'auto_renewal' },
  { kind: 'software', format: 'docx', departure: 'unilateral_price_rise' },
  { kind: 'services', format: 'pdf', departure: 'foreign_law' },
  { kind: 'consultancy', format: 'docx', departure: 'non_compete' },
  { kind: 'consultancy', format: 'pdf' },
];

function layOut(drafting: Drafting, [client, other]: [Party, Party]): Paragraph[] {
  const { title, roles, background } = drafting.subject;
  const introduce = ({ name, companyNumber, address }: Party, role: string) =>
    `${name.toUpperCase()} (company number ${companyNumber}) whose registered office is at ${address} (the "${role}")`;
  const signature = ({ name, signatory }: Party) => ({
    text: `Signed by ${signatory}, director, for and on behalf of ${name}.`,
  });
  return [
    { text: title.toUpperCase(), heading: true },
    { text: 'This agreement is made between:' },
    { text: `(1) ${introduce(client, roles[0])}; and` },
    { text: `(2) ${introduce(other, roles[1])}.` },
    { text: background },
    ...draftClauses(drafting).flatMap(([heading, ...subclauses], index) => [
      { text: `${index + 1}. ${heading}`, heading: true },
      ...subclauses.map((text, at) => ({ text: `${index + 1}.${at + 1} ${text}` })),
    ]),
    signature(client),
    signature(other),
  ];
}

/** The other side has changed the notice period and the cap, and `terms` has the new ones. */
function trackChanges(paragraphs: Paragraph[], { noticeDays, liabilityCap }: Terms): Paragraph[] {
  const changes = [
    { deleted: '14 days', inserted: `${noticeDays} days` },
    { deleted: pounds(1_000_000), inserted: pounds(liabilityCap ?? 0) },
  ];
  return paragraphs.map((paragraph) => ({
    ...paragraph,
    change: changes.find(({ inserted }) => paragraph.text.includes(inserted)),
  }));
}

async function generateContract(seed: number, number: number): Promise<Contract> {
  const {
    kind,
    format,
    departure,
    trackedChanges = false,
  } = cycle(PLANS, Math.abs(number - FIRST_NUMBER));
  const random = randomFor(seed, 'contract', number);
  const reference = `MAT-${number}`;
  const parties = inventParties(random);
  const [client, other] = parties;
  const terms: Terms = {
    ...inventTerms(random, number),
    ...(kind === 'nda' && { fee: null, liabilityCap: null }),
    ...(departure === 'foreign_law' && { governingLaw: 'Singapore' }),
  };
  const subject = SUBJECTS[kind];
  const paragraphs = layOut({ subject, terms, departure }, parties);
  return {
    ...(await writeFile(
      `${reference} ${other.shortName} ${subject.title}`,
      format,
      trackedChanges ? trackChanges(paragraphs, terms) : paragraphs,
    )),
    reference,
    fields: { matter: reference, client_name: client.name, counterparty: other.name },
    parties: [client.name, other.name],
    names: parties.flatMap(({ shortName, signatory }) => [shortName, signatory]),
    terms,
    departure,
    trackedChanges,
  };
}

/** Every ten hold each kind of agreement, each departure, a scan and tracked changes. */
export function generateContracts(batch: Batch): Promise<Contract[]> {
  return generateNumbered(batch, generateContract);
}
