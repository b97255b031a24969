export * from './append.ts';
export * from './entries-of-run.ts';
export * from './verify.ts';
