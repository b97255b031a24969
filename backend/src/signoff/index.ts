export * from './queue.ts';
export * from './decisions.ts';
export * from './open-and-withdraw.ts';
export * from './rounds.ts';
