export * from './start-jobs.ts';
export * from './sweep.ts';
export * from './tidy.ts';
export * from './reconcile.ts';
export * from './release-attempts.ts';
