import { z } from 'zod';
import { openJournal } from '../support/journal.ts';
import { mailSchema, type Mail } from './mail.ts';

const entrySchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('queued'), mail: mailSchema, copies: z.int() }),
  z.object({ event: z.literal('acknowledged'), reference: z.string() }),
]);

/** One mail, with how many copies were to be sent and how many were acknowledged. */
export interface Progress {
  mail: Mail;
  queued: number;
  acknowledged: number;
}

/** The inbox's record of what it was asked to deliver and how far it got. */
export function openMailbag(stateFile: string | undefined) {
  const journal = openJournal(stateFile, 'inbox', entrySchema);
  const byReference = new Map<string, Progress>();

  function apply(entry: z.infer<typeof entrySchema>): void {
    if (entry.event === 'acknowledged') {
      const progress = byReference.get(entry.reference);
      if (progress) progress.acknowledged += 1;
      return;
    }
    const { mail, copies } = entry;
    const { queued = 0, acknowledged = 0 } = byReference.get(mail.reference) ?? {};
    byReference.set(mail.reference, { mail, queued: queued + copies, acknowledged });
  }

  function record(entry: z.infer<typeof entrySchema>): void {
    journal.append(entry);
    apply(entry);
  }

  journal.past.forEach(apply);
  return {
    all: () => [...byReference.values()],
    queue: (mail: Mail, copies: number) => {
      record({ event: 'queued', mail, copies });
    },
    acknowledge: ({ reference }: Mail) => {
      record({ event: 'acknowledged', reference });
    },
  };
}
