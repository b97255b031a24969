export * from './deliver-events.ts';
export * from './subscriptions.ts';
