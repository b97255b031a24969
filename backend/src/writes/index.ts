export * from './build-body.ts';
export * from './http-target.ts';
export { asTargetId } from './paths.ts';
export { NOT_SENT, type Sent } from './read-reply.ts';
export type { Found } from './read-search.ts';
