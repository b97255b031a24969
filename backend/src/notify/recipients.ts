import { z } from 'zod';
import { roleSchema } from '../access/index.ts';
import type { Client } from '../clients/index.ts';
import { type Queryable, selectRows } from '../support/index.ts';
import type { Kind } from './notices.ts';
import type { Topic } from './wording.ts';

const member = z.object({ personId: z.string(), email: z.string(), role: roleSchema });

export interface Recipient {
  email: string;
  /** Set for someone who is asked to sign, so that what they have signed can be left out. */
  reviewerId: string | undefined;
  topic: Topic;
}

/** Each address once. Someone who both reviews and hears of escalations gets the escalation. */
export async function findRecipients(
  database: Queryable,
  client: Client,
  kind: Kind,
): Promise<Recipient[]> {
  const members = await selectRows(database, member, {
    text: `select person_id, email, role
           from memberships join people on people.id = person_id where client_id = $1`,
    values: [client.id],
  });
  const reviewers = members
    .filter(({ role }) => role === 'reviewer')
    .map(({ email, personId }) => ({ email, reviewerId: personId, topic: kind }));
  const named = (audience: string[], topic: Topic) =>
    audience
      .flatMap((entry) =>
        roleSchema.safeParse(entry).success
          ? members.filter(({ role }) => role === entry).map(({ email }) => email)
          : entry.toLowerCase(),
      )
      .map((email) => ({ email, reviewerId: undefined, topic }));

  const { escalate_to, announce_to } = client.policy.notify;
  const byKind: Record<Kind, Recipient[]> = {
    requested: reviewers,
    due_soon: reviewers,
    overdue: [...reviewers, ...named(escalate_to, 'escalated')],
    attention: named(['operator'], kind),
    landed: named(announce_to, kind),
  };
  return [...new Map(byKind[kind].map((each) => [each.email, each])).values()];
}
