export { runAiStep } from './ai-step.ts';
export * from './claim-write.ts';
export { WORKING } from './drive.ts';
export { type Engine, createEngine } from './engine.ts';
export * from './intake.ts';
export * from './send-write.ts';
export * from './sign-off-step.ts';
export type { StepCall } from './step-call.ts';
export { WRITE_UNKNOWN } from './write-outcome.ts';
