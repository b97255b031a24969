export * from './api.ts';
export { LIMITS, createCapacity } from './capacity.ts';
export { createMetrics } from './metrics.ts';
