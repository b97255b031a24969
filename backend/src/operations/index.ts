export type { Fate } from './plan-replay.ts';
export * from './remedies.ts';
export * from './replay.ts';
export * from './stop-switch.ts';
export * from './legal-hold.ts';
export * from './rotate-keys.ts';
export * from './settle-write.ts';
