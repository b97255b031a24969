export type { Change } from './change.ts';
export type { NewContent } from './content.ts';
export * from './due-runs.ts';
export * from './ledger.ts';
export * from './progress.ts';
export * from './records.ts';
export * from './remove-content.ts';
export * from './run.ts';
export * from './count-runs.ts';
