export { scrub, type Scrubbed } from './scrub.ts';
