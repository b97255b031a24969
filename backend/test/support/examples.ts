import { composeMail } from '../../../sim/index.ts';

export const rawMail = (mail) => ({ raw: Buffer.from(mail.raw).toString('base64') });

export function enquiry(reference, options = {}) {
  return { input: { mail: rawMail(composeMail({ reference, ...options })) } };
}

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
    choice: { field: 'category', usual: 'order', another: 'quote', written: 'tag' },
    alwaysSigned: false,
    takesKeys: true,
    item: (reference, extra = '') =>
      enquiry(reference, { text: `I would like to place an order for an oak table. ${extra}` }),
  },
  {
    slug: 'ridgeway',
    process: 'terms',
    ai: 'review',
    signOff: 'sign',
    write: 'file',
    collection: 'matters',
    choice: { field: 'topic', usual: 'liability', another: 'payment', written: 'topic' },
    alwaysSigned: true,
    takesKeys: false,
    item: (reference, extra = '') => ({
      key: reference,
      input: {
        supplier: 'Sample Supplies Ltd',
        clause: `${reference}: the supplier limits and excludes its liability. ${extra}`,
      },
    }),
  },
  {
    slug: 'brightline',
    process: 'screening',
    ai: 'assess',
    signOff: 'decide',
    write: 'update',
    collection: 'applicants',
    choice: { field: 'outcome', usual: 'shortlist', another: 'decline', written: 'outcome' },
    alwaysSigned: true,
    takesKeys: true,
    item: (reference, extra = '') => ({
      key: reference,
      input: {
        name: 'Alex Sample',
        experience: `${reference}: I have run payroll, reconciled ledgers and prepared VAT returns. ${extra}`,
      },
    }),
  },
];

let references = 1000;

/** A reference that no other test in the file has, nor begins with. */
export const newReference = () => `ENQ-${++references}`;
