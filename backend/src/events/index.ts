export * from './deliver-events.ts';
export * from './subscriptions.ts';
export { resendNow, undeliveredEvents } from './outbox.ts';
