/** A numbered clause: its heading, then its subclauses. */
export type Clause = readonly [heading: string, ...subclauses: string[]];

export interface Subject {
  title: string;
  /** The defined names of the client and of the counterparty. */
  roles: readonly [string, string];
  background: string;
  /** What sets this kind of agreement apart. The rest are in `clauses.ts`. */
  clauses: Clause[];
}

export const SUBJECTS = {
  services: {
    title: 'Services Agreement',
    roles: ['Customer', 'Supplier'],
    background:
      'The Supplier maintains commercial premises, and the Customer wishes to engage it to do so.',
    clauses: [
      [
        'Services',
        'The Supplier shall carry out planned and reactive maintenance at the premises of the Customer (the "Services") with reasonable care and skill, using suitably qualified staff.',
        'The Supplier shall attend an emergency within four hours of being called, and shall keep a record of each visit.',
        'The Customer shall give the Supplier such access and information as it reasonably needs.',
      ],
    ],
  },
  supply: {
    title: 'Supply of Goods Agreement',
    roles: ['Buyer', 'Seller'],
    background: 'The Seller makes recyclable packaging, and the Buyer wishes to buy it regularly.',
    clauses: [
      [
        'Orders and delivery',
        'The Seller shall deliver the packaging described in each order (the "Goods") to the warehouse of the Buyer, carriage paid.',
        'Risk in the Goods passes on delivery, and title passes on payment in full.',
      ],
      [
        'Quality',
        'The Seller warrants that the Goods will match their specification and be free from defects in design, material and workmanship.',
        'The Buyer may reject Goods that do not comply, and the Seller shall promptly replace them at its own cost.',
      ],
    ],
  },
  software: {
    title: 'Software Subscription Agreement',
    roles: ['Customer', 'Provider'],
    background:
      'The Provider hosts stock control software, and the Customer wishes to subscribe to it.',
    clauses: [
      [
        'Licence',
        'The Provider grants the Customer a non-exclusive, non-transferable right to use its hosted software (the "Platform") for internal purposes.',
        'The Provider shall use reasonable endeavours to keep the Platform available at all times, apart from planned maintenance.',
      ],
      [
        'Data protection',
        'The Provider shall process personal data only on the documented instructions of the Customer, and shall keep it secure.',
        'The Provider shall report a personal data breach to the Customer as soon as it becomes aware of one.',
      ],
    ],
  },
  consultancy: {
    title: 'Consultancy Agreement',
    roles: ['Client', 'Consultant'],
    background: 'The Consultant advises on procurement, and the Client wishes to have its advice.',
    clauses: [
      [
        'Engagement',
        'The Consultant shall review the purchasing arrangements of the Client and report on them each quarter (the "Reports").',
        'The Consultant is an independent contractor, and nothing here makes it an employee, agent or partner of the Client.',
        'Copyright in the Reports passes to the Client once they have been paid for.',
      ],
    ],
  },
  nda: {
    title: 'Non-Disclosure Agreement',
    roles: ['Discloser', 'Recipient'],
    background: 'The parties wish to discuss a possible joint venture (the "Purpose").',
    clauses: [
      [
        'Confidentiality',
        'The Recipient shall keep secret all information that the Discloser gives it, and shall use it only for the Purpose.',
        'The Recipient shall return or destroy that information on request.',
      ],
    ],
  },
} satisfies Record<string, Subject>;
