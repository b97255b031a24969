export type { Fate } from './plan-replay.ts';
export * from './remedies.ts';
export * from './replay.ts';
export * from './stop-switch.ts';
