import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { generateApplicants, generateContracts } from '../index.ts';
import { splitPassages } from '../model/passages.ts';
import { ask, closed, question, simulator, textOf } from './harness.ts';

const QUOTE = 'Quote one passage from the data, word for word.';
const passage = (topic) => ({ type: 'string', description: `${topic}\n${QUOTE}` });
const optional = (topic) => ({
  type: 'string',
  description: `${topic}\n${QUOTE} Leave it empty if there is none.`,
});
const nullable = (type, description) => ({ anyOf: [type, { type: 'null' }], description });

async function answer(sim, text, properties) {
  return JSON.parse(textOf(await ask(sim, question(text, closed(properties)))));
}

test('a passage is always a piece of the document', async () => {
  const unit = fc.constantFrom('A', 'b', '1', '. ', ' ', '\n', '• ', '(a) ', '😀', '[ORG_1]');
  const isPiece = (text) => splitPassages(text).every((piece) => text.includes(piece));
  await fc.assert(fc.property(fc.string({ unit, maxLength: 80 }), isPiece), { seed: 1 });
});

test('quotes a clause across wrapped lines, and a party by its placeholder', async () => {
  const clause = 'The total liability of [ORG_2] under this agreement is\n\nlimited to £5,000.';
  const text = `Between [ORG_1] and [ORG_2].\n1. Liability\n1.1 ${clause}\n1.2 Fraud is excepted.`;
  const schema = {
    client: passage('Our client.'),
    counterparty: passage('The other side.'),
    liability: passage('The limit on liability.'),
    exclusivity: optional('The customer may buy from nobody else.'),
  };
  expect(await answer(await simulator(), text, schema)).toEqual({
    client: '[ORG_1]',
    counterparty: '[ORG_2]',
    liability: clause,
    exclusivity: '',
  });
});

test('takes each figure from its own clause, and flags only the contract that departs', async () => {
  const sim = await simulator();
  for (const { text, terms, departure } of await generateContracts({ seed: 2, count: 10 })) {
    const found = await answer(sim, text, {
      start_date: nullable({ type: 'string', format: 'date' }, 'When it starts.'),
      term_months: nullable({ type: 'integer' }, 'The initial term.'),
      notice_days: nullable({ type: 'integer' }, 'Notice to terminate.'),
      fee: nullable({ type: 'number' }, 'The fee for a year.'),
      liability_cap: nullable({ type: 'number' }, 'The limit on liability.'),
      flag: optional('An indemnity that is unlimited or uncapped.'),
    });
    expect(found).toEqual({
      start_date: terms.startDate,
      term_months: terms.termMonths,
      notice_days: terms.noticeDays,
      fee: terms.fee,
      liability_cap: terms.liabilityCap,
      flag: departure === 'uncapped_indemnity' ? expect.stringContaining('indemnify') : '',
    });
  }
});

test('rates by what the CV shows, with evidence and an explanation that agree', async () => {
  const sim = await simulator();
  for (const { text, levels } of await generateApplicants({ seed: 1, count: 15 })) {
    const found = await answer(sim, text, {
      payroll: { enum: ['strong', 'some', 'none'], description: 'Payroll, PAYE and pensions.' },
      payroll_evidence: optional('The evidence.'),
      payroll_explanation: { type: 'string', description: 'At most 200 characters.' },
    });
    expect(found.payroll).toBe(levels.payroll);
    expect(found.payroll_evidence.includes('payroll')).toBe(found.payroll !== 'none');
    expect(found.payroll_explanation.includes('does not')).toBe(found.payroll === 'none');
  }
  expect(sim.model.calls.every(({ usable }) => usable)).toBe(true);
});

test('an invented quote is not in the document, and is judged unusable', async () => {
  const sim = await simulator();
  sim.model.script('', { kind: 'invented_quote' });
  const { fees } = await answer(sim, 'The fee is £5.', { fees: passage('The fee.') });
  expect('The fee is £5.').not.toContain(fees);
  expect(sim.model.calls[0].usable).toBe(false);
});
