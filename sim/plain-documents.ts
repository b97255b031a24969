import type { DropFile } from './drop/file-store.ts';

// The least that each example process works on, for when thousands matter more than realism.

export type PlainDocument = DropFile & { reference: string };

export function plainContract(number: number): PlainDocument {
  const reference = `MAT-${number}`;
  const text = [
    `Services agreement, matter ${reference}`,
    'This agreement is made between Sample Supplies Ltd (the "Supplier") and Mockford Trading Ltd (the "Customer").',
    `1. The Supplier's total liability is capped at £${number}.`,
    '2. This agreement is governed by the law of England and Wales.',
  ].join('\n\n');
  const fields = { matter: reference, client_name: 'Sample Supplies Ltd' };
  return { name: `${reference}.txt`, reference, text, fields };
}

export function plainApplication(number: number): PlainDocument {
  const reference = `APP-${number}`;
  const text = [
    'Alex Sample\n\nExperience',
    `Kept the books on contract ${reference}.`,
    'Have run payroll for 40 staff, with PAYE and pensions.',
    'Reconciled bank accounts and ledgers each month.',
  ].join('\n');
  const fields = { application: reference, name: 'Alex Sample', email: 'alex@mail.example' };
  return { name: `${reference}.txt`, reference, text, fields };
}
