import { longDate, pounds, type Terms } from './deal.ts';
import type { Clause, Subject } from './subjects.ts';

/** The ways in which a contract may depart from what a firm would usually accept. */
export type Departure =
  'uncapped_indemnity' | 'auto_renewal' | 'unilateral_price_rise' | 'foreign_law' | 'non_compete';

export interface Drafting {
  subject: Subject;
  terms: Terms;
  departure: Departure | undefined;
}

function term({ subject: { roles }, terms, departure }: Drafting): Clause {
  return [
    'Term',
    `This agreement starts on ${longDate(terms.startDate)} (the "Start Date").`,
    `It continues for an initial term of ${terms.termMonths} months.`,
    departure === 'auto_renewal'
      ? `Renewal is automatic, for successive periods of the same length, and cannot be prevented or terminated by the ${roles[0]}.`
      : 'The parties may renew it for a further period by signing a renewal letter.',
    `${departure === 'auto_renewal' ? `The ${roles[1]}` : 'Either party'} may terminate this agreement by giving ${terms.noticeDays} days' written notice.`,
  ];
}

function fees({ subject: { roles }, departure }: Drafting, fee: number): Clause {
  const [client, other] = roles;
  return [
    'Fees',
    `The ${client} shall pay the ${other} a fee of ${pounds(fee)} a year, plus VAT, in equal quarterly instalments.`,
    'Each invoice is due at the end of the month after its issue, and overdue sums bear interest at 4% above base rate.',
    departure === 'unilateral_price_rise'
      ? `The ${other} may unilaterally raise its prices or increase the fees at any time, by any amount and at its sole discretion, without the consent of the ${client}.`
      : 'The charges are fixed until both sides sign a variation.',
  ];
}

function liability({ subject: { roles }, departure }: Drafting, cap: number): Clause {
  const [client, other] = roles;
  const indemnity = `The ${client} shall indemnify the ${other} against all losses, claims and costs however caused, and this indemnity is unlimited and uncapped, with no limit on its amount.`;
  return [
    'Liability',
    'Nothing in this agreement excludes responsibility for fraud, or for death or personal injury caused by negligence.',
    `Subject to that, the total liability of each party is limited to a cap of ${pounds(cap)}.`,
    ...(departure === 'uncapped_indemnity' ? [indemnity] : []),
  ];
}

function restraint({ subject: { roles } }: Drafting): Clause {
  return [
    'Restrictions',
    `The ${roles[0]} promises not to compete with the ${roles[1]}, or to deal with any competitor of it, anywhere in the world for five years after this agreement ends.`,
  ];
}

const GENERAL: Clause = [
  'General',
  'Each party shall keep the affairs of the other confidential, except where disclosure is required by a regulator.',
  'Neither party is in breach because of a delay that is beyond its reasonable control.',
  'Neither party may assign or subcontract its obligations unless the other approves.',
  'This is the entire agreement between the parties, and nobody else may enforce it.',
];

function governingLaw({ terms, departure }: Drafting): Clause {
  return [
    'Governing law',
    departure === 'foreign_law'
      ? `This agreement is governed by the law of ${terms.governingLaw}, and any dispute shall be heard in its courts, outside the United Kingdom.`
      : `This agreement is governed by the law of ${terms.governingLaw}.`,
  ];
}

export function draftClauses(drafting: Drafting): Clause[] {
  const { fee, liabilityCap } = drafting.terms;
  return [
    ...drafting.subject.clauses,
    term(drafting),
    ...(fee === null ? [] : [fees(drafting, fee)]),
    ...(drafting.departure === 'non_compete' ? [restraint(drafting)] : []),
    ...(liabilityCap === null ? [] : [liability(drafting, liabilityCap), GENERAL]),
    governingLaw(drafting),
  ];
}
