export * from './check-model.ts';
export * from './model.ts';
export { promptFor } from './prompt.ts';
export type { Attempt } from './read-reply.ts';
