export { type Mailer, createMailer } from './mailer.ts';
export { type NotifyParts, createNotifier, forJobQueue } from './outgoing.ts';
export { queueDigests } from './queue-digests.ts';
export { sendQueued } from './send-queued.ts';
