export * from './start-jobs.ts';
export * from './sweep.ts';
export * from './tidy.ts';
