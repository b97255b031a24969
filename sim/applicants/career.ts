import type { NonEmpty, Random } from '../support/random.ts';

export type Skill = 'payroll' | 'reconciliation' | 'vat_returns' | 'accounting_software';
export type Level = 'strong' | 'some' | 'none';

const DUTIES: Record<Skill, Record<Exclude<Level, 'none'>, NonEmpty<string>>> = {
  payroll: {
    strong: [
      'Ran the monthly payroll for all staff, including PAYE, pensions and year-end submissions.',
      'Ran weekly and monthly payroll, with PAYE, pension contributions and statutory pay.',
    ],
    some: ['Collected timesheets for the payroll bureau.', 'Filed payroll paperwork.'],
  },
  reconciliation: {
    strong: [
      'Reconciled bank accounts and supplier ledgers, and signed off each month-end reconciliation.',
      'Owned the bank reconciliation, and reconciled the sales and purchase ledgers to the accounts.',
    ],
    some: ['Helped with a petty cash reconciliation.', 'Shadowed a till reconciliation.'],
  },
  vat_returns: {
    strong: [
      'Prepared and submitted quarterly VAT returns to HMRC under Making Tax Digital.',
      'Prepared, checked and filed the quarterly VAT returns with HMRC.',
    ],
    some: ['Gathered receipts for VAT returns.', 'Attended a workshop on VAT returns.'],
  },
  accounting_software: {
    strong: [
      'Used Xero and Sage accounting software daily, and trained two colleagues in it.',
      'Moved the books from Sage to QuickBooks, and used that accounting software daily.',
    ],
    some: ['Took a short course in accounting software.', 'Tried accounting software at college.'],
  },
};
const OTHER_DUTIES = [
  'Answered the telephone and greeted visitors.',
  'Ordered stationery and booked travel.',
  'Organised the rota and covered holidays.',
  'Took minutes at team meetings.',
  'Handled customer complaints calmly.',
] as const;
const EMPLOYERS = [
  'Quillmere Foods Ltd',
  'Tarnwick Joinery',
  'Larkhollow Garden Centre',
  'Wexmoor Dental Practice',
  'Ildenby Haulage Ltd',
] as const;
const PROFILES = [
  'Careful and organised, and happiest when the figures agree.',
  'Reliable administrator who enjoys detail and meets deadlines.',
  'Friendly, methodical and quick to learn.',
] as const;
const QUALIFICATIONS = [
  'AAT Level 3 Diploma',
  'ICB Certificate in Bookkeeping',
  'A levels in Mathematics and Business',
  'BTEC in Business Administration',
] as const;
const COVER_NOTES = [
  'I would like to be considered for the post, and can start in a month.',
  'Please find my CV attached. I am looking for a role in a small team.',
  'I saw your advertisement and think that I would be a good fit.',
] as const;

/** Everything about an applicant that does bear on the job. */
export function inventCareer(random: Random, number: number) {
  // Skills go together, as they do in life.
  const likely = random.pick<NonEmpty<Level>>([
    ['strong', 'strong', 'strong', 'some'],
    ['strong', 'some', 'none'],
    ['some', 'none', 'none'],
  ]);
  const levels = {
    payroll: random.pick(likely),
    reconciliation: random.pick(likely),
    vat_returns: random.pick(likely),
    accounting_software: random.pick(likely),
  };
  const duties = (...skills: Skill[]) =>
    skills.flatMap((skill) => {
      const level = levels[skill];
      return level === 'none' ? [] : [random.pick(DUTIES[skill][level])];
    });
  const moved = 2019 + random.below(6);
  return {
    levels,
    profile: random.pick(PROFILES),
    jobs: [
      {
        heading: `${random.pick(['Finance Assistant', 'Office Manager', 'Clerk'])}, ${random.pick(EMPLOYERS)}, ${moved} to present`,
        // The figure keeps any two careers apart, so only twins can give the model one request.
        duties: [
          ...duties('payroll', 'vat_returns'),
          `Dealt with about ${number} enquiries a month.`,
        ],
      },
      {
        heading: `${random.pick(['Administrator', 'Receptionist'])}, ${random.pick(EMPLOYERS)}, ${moved - 2 - random.below(3)} to ${moved}`,
        duties: [...duties('reconciliation', 'accounting_software'), random.pick(OTHER_DUTIES)],
      },
    ],
    qualification: random.pick(QUALIFICATIONS),
    coverNote: random.pick(COVER_NOTES),
  };
}

export type Career = ReturnType<typeof inventCareer>;
