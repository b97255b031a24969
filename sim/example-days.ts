/** How an example client's day reaches its canvas, and where its records should end up. */
export interface ExampleDay {
  /** The client's folder under `workflows/`. */
  slug: string;
  webhookPath: string;
  /** The n8n credential with which the canvas checks the inbox's header. */
  webhookCredential: string;
  collections: string[];
}

export const EXAMPLE_DAYS: ExampleDay[] = [
  {
    slug: 'fernoak',
    webhookPath: 'fernoak-inbox',
    webhookCredential: 'Inbox webhook',
    collections: ['crm', 'drafts'],
  },
];
