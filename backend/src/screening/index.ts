export { scrub, type Scrubbed } from './scrub.ts';
export { TWIN_DETAILS, type TwinDetail } from './twin-details.ts';
export { type Twin, twinsOf } from './twins.ts';
