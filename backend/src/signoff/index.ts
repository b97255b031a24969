export * from './queue.ts';
export * from './decisions.ts';
