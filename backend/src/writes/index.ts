export * from './build-body.ts';
export * from './http-target.ts';
