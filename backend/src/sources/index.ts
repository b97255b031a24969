export * from './sightings.ts';
export * from './sources.ts';
