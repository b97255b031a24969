export * from './price-call.ts';
