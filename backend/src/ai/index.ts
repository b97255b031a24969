export * from './check-model.ts';
export * from './egress.ts';
export type { Attempt, Model } from './model.ts';
export { promptFor, userTurn } from './prompt.ts';
export type { Question } from './transport.ts';
export { findPassage } from './read-answer.ts';
