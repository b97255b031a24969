export {
  type Applicant,
  type Breakdown,
  type GroupImpact,
  type Impact,
  impactOf,
  NOT_AN_AUDIT,
} from './impact.ts';
export { UNSAID, readApplicants } from './read-applicants.ts';
export { MOST_BYTES } from './read-table.ts';
