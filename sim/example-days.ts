import { generateApplicants } from './applicants/generate-applicants.ts';
import { generateContracts } from './contracts/generate-contracts.ts';
import type { DropFile } from './drop/file-store.ts';
import { type PlainDocument, plainApplication, plainContract } from './plain-documents.ts';
import type { Batch } from './support/numbered.ts';
import type { Scope } from './support/tally.ts';

/** How an example client's day reaches its canvas, and where its records should end up. */
export interface ExampleDay extends Scope {
  /** The client's folder under `workflows/`. */
  slug: string;
  webhookPath: string;
  /** The n8n credential with which the canvas checks the inbox's header. */
  webhookCredential: string;
}

export const EXAMPLE_DAYS: ExampleDay[] = [
  {
    slug: 'fernoak',
    webhookPath: 'fernoak-inbox',
    webhookCredential: 'Inbox webhook',
    collections: ['crm', 'drafts'],
    callsWith: '"input.mail',
  },
];

/** How an example client's documents reach its store, and where its records should end up. */
export interface DocumentDay extends Scope {
  slug: string;
  folder: string;
  /** What the page calls one of them. */
  noun: string;
  /** How many arrive in a day. */
  count: number;
  generate: (batch: Batch) => Promise<DropFile[]>;
  plain: (number: number) => PlainDocument;
}

export const DOCUMENT_DAYS: DocumentDay[] = [
  {
    slug: 'ridgeway',
    folder: 'contracts',
    noun: 'contract',
    count: 10,
    generate: generateContracts,
    plain: plainContract,
    collections: ['matters'],
    callsWith: '"input.contract',
  },
  {
    slug: 'brightline',
    folder: 'applications',
    noun: 'application',
    count: 60,
    generate: generateApplicants,
    plain: plainApplication,
    collections: ['applicants', 'messages'],
    callsWith: '"input.cv',
  },
];
