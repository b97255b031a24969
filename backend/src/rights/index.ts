export * from './contest.ts';
export * from './decision-record.ts';
export * from './erase.ts';
export { type Section, asPlainText, explanationOf } from './explanation.ts';
export * from './export-subject.ts';
export * from './find-subject.ts';
export * from './outline.ts';
