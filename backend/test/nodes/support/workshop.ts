import { composeMail } from '../../../../sim/index.ts';
import { newReference } from '../../support/examples.ts';
import { intake, mapped, write } from './canvas.ts';

/** A client with what the examples lack: canvas fields, and a write made by another node. */
export const WORKSHOP = {
  'client.yaml': `
client: workshop
name: Sample Workshop
targets:
  diary:
    kind: canvas
    fields:
      piece: { as: line }
      room: { as: line }
`,
  'processes/orders.yaml': `
process: orders
title: Orders
input:
  piece: { type: text }
  count: { type: number, optional: true }
  wood: { type: choice, optional: true, options: { oak: Oak, ash: Ash } }
steps:
  book:
    kind: write
    title: Book the bench
    target: diary
    fields:
      room: { type: text }
    body:
      piece: '{{ input.piece }}'
      room: '{{ fields.room }}'
`,
};

export const orders = (...pieces: string[]) =>
  pieces.map((piece) => ({ json: { number: newReference(), piece } }));

export const takeOrders = (more = {}) =>
  intake('orders', {
    parameters: {
      source: 'fields',
      key: '={{ $json.number }}',
      fields: mapped({ piece: '={{ $json.piece }}', count: null }),
    },
    ...more,
  });

export const claim = (more = {}) =>
  write('orders/book', {
    name: 'Claim',
    parameters: { operation: 'claim', fields: mapped({ room: 'Bench room' }) },
    ...more,
  });

export const confirm = (parameters = {}, more = {}) =>
  write('orders/book', {
    name: 'Confirm',
    parameters: { operation: 'confirm', targetId: '={{ $json.id }}', ...parameters },
    ...more,
  });

/** Fern & Oak's mail as a Webhook node puts it out, with its reference beside it. */
export function mailItem(options = {}) {
  const reference = newReference();
  const data = Buffer.from(composeMail({ reference, ...options }).raw).toString('base64');
  return { json: { reference }, binary: { data: { data, mimeType: 'message/rfc822' } } };
}
