export * from './api-keys.ts';
export * from './people.ts';
export * from './sessions.ts';
