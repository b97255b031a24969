import { composeMail } from '../../../sim/index.ts';

export const rawMail = (mail) => ({ raw: Buffer.from(mail.raw).toString('base64') });

export function enquiry(reference, options = {}) {
  return { input: { mail: rawMail(composeMail({ reference, ...options })) } };
}

export const contractText = (reference, extra = '') => `Services agreement, matter ${reference}

This agreement is made between Sample Supplies Ltd (the "Supplier") and Mockford Trading Ltd (the "Customer").

1. The Supplier's total liability is capped at £50,000.

2. This agreement is governed by the law of England and Wales.

${extra}`;

export const cvText = (reference, extra = '') => `Alex Sample

Experience
Kept the books on contract ${reference}.
Have run payroll for 40 staff, with PAYE and pensions.
Reconciled bank accounts and ledgers each month.
Prepared and filed VAT returns each quarter.
Used accounting software daily: Xero, Sage and QuickBooks.

${extra}`;

/**
 * The three example clients, described so that one test can run on each. `item` puts its reference
 * where the model and the target both see it.
 */
export const EXAMPLES = [
  {
    slug: 'fernoak',
    process: 'inbox',
    ai: 'classify',
    signOff: 'check',
    write: 'record',
    collection: 'crm',
    choice: {
      field: 'category',
      usual: 'order',
      another: 'quote',
      escape: 'other',
      written: 'tag',
    },
    alwaysSigned: false,
    takesKeys: true,
    item: (reference, extra = '') =>
      enquiry(reference, { text: `I would like to place an order for an oak table. ${extra}` }),
  },
  {
    slug: 'ridgeway',
    process: 'contracts',
    ai: 'review',
    signOff: 'sign',
    write: 'file',
    collection: 'matters',
    choice: {
      field: 'governing_law',
      usual: 'england_and_wales',
      another: 'scotland',
      escape: 'elsewhere',
      written: 'governing_law',
    },
    alwaysSigned: true,
    takesKeys: false,
    privileged: true,
    byReference: true,
    item: (reference, extra = '') => ({
      folder: 'contracts',
      name: `${reference}.txt`,
      text: contractText(reference, extra),
      fields: { matter: reference, client_name: 'Sample Supplies Ltd' },
    }),
  },
  {
    slug: 'brightline',
    process: 'screening',
    ai: 'assess',
    signOff: 'decide',
    write: 'update',
    collection: 'applicants',
    choice: {
      field: 'payroll',
      usual: 'strong',
      another: 'some',
      escape: 'unclear',
      written: 'payroll',
    },
    alwaysSigned: true,
    takesKeys: true,
    byReference: true,
    item: (reference, extra = '') => ({
      key: reference,
      input: {
        application: reference,
        name: 'Alex Sample',
        email: 'alex@mail.example',
        cv: { name: 'cv.txt', content: Buffer.from(cvText(reference, extra)).toString('base64') },
      },
    }),
  },
];

let references = 1000;

/** A reference that no other test in the file has, nor begins with. */
export const newReference = () => `ENQ-${++references}`;
