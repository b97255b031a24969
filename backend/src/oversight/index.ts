export { type ScoredProcess, scoredProcessOf, scoredProcessesOf } from './applicants.ts';
export * from './check-twins.ts';
export * from './fairness-report.ts';
export * from './read-addresses.ts';
export * from './reviewers.ts';
export * from './shortlist.ts';
export * from './suppress.ts';
