import { describe, expect, it } from 'vitest';
import { redact } from './index.ts';

/** The masked text, with `#` for each placeholder. */
const shown = (text, options = {}) =>
  redact(text, { names: [], ...options }).data.replace(/\[[A-Z_]+_\d+\]/g, '#');

describe('the person profile', () => {
  it.each([
    ['Ring Priya or my wife Grace.', 'Ring # or my wife #.'],
    ['Ask Mrs Ledger. Ledger’s away.', 'Ask #. #’s away.'],
    ['Kind regards,\nHope Ladder\nOffice Manager', 'Kind regards,\n#\nOffice Manager'],
    ['It is for Anna van der Testerberg.', 'It is for #.'],
    ['MARK BROWN\nBookkeeper', '#\nBookkeeper'],
    ['my name is zorvath', 'my name is #'],
    ['Zorv\u200bath wrote. I met zorvath.', '# wrote. I met #.'],
    ['From @quiet_fox and fox807.', 'From # and #.'],
    ['I work at Bright Start Nursery Ltd.', 'I work at #.'],
    ['Send it to Rose Cottage, 14 Fixture Lane, Little Testing, BA1 2AB.', 'Send it to #.'],
    ['She lives at Testgatan 12, Mockholm.', 'She lives at #.'],
    ['Passport T01234567, staff ID AB-123456.', 'Passport #, staff ID #.'],
    [
      'I was born on 3 May 1980 and start on 4 May 2027.',
      'I was born on # and start on 4 May 2027.',
    ],
  ])('masks %j', (text, expected) => {
    expect(shown(text)).toBe(expected);
  });

  it.each([
    'Re ENQ-121, order 20270104, PO 448812, INV-20931 and OAK-TBL-180.',
    'I’d like 2 Windsor chairs and the Walnut Dining Table in Oak, 1800 x 900 x 750mm.',
    'Is £1,250.00 inc VAT right? Deliver on Friday 14 May 2027, or 21/05/2027.',
    'Will it fit? Mark it fragile. Don’t stack it. Its definately wobbly. URGENT PLEASE HELP',
  ])('leaves %j readable', (text) => {
    expect(shown(text)).toBe(text);
  });

  it('masks the dates and sums that are not kept', () => {
    const text = 'Pay £1,250.00 by 14 May 2027.';
    expect(shown(text, { keep: ['dates'] })).toBe('Pay # by 14 May 2027.');
    expect(shown(text, { keep: ['sums'] })).toBe('Pay £1,250.00 by #.');
  });

  it('leaves a client’s own words readable, unless one is a known name', () => {
    const [text, harmless] = ['Is the Harlow in stock?', ['Harlow']];
    expect(shown(text)).toBe('Is the # in stock?');
    expect(shown(text, { harmless })).toBe(text);
    expect(shown(text, { harmless, names: ['Jo Harlow'] })).toBe('Is the # in stock?');
  });

  it('finds in every string a name that one of them gives', () => {
    const { data } = redact({ a: 'Ladder called.', b: 'Ask Mr Ladder.' }, { names: [] });
    expect(JSON.stringify(data)).not.toContain('Ladder');
  });
});

describe('the contract profile', () => {
  const OPENING = `THIS AGREEMENT is dated 4 January 2027
PARTIES
(1) NORTH STAR JOINERY LIMITED, company number 01234567 ("Star" or the "Supplier")
(2) Quiet Harbour of 3 Fixture Street, Mockford (the "Customer")
BACKGROUND
`;
  const clause = (text, options = {}) =>
    shown(OPENING + text, { profile: 'contract', ...options }).split('BACKGROUND\n')[1];

  it('masks the parties and leaves their roles', () => {
    expect(shown(OPENING, { profile: 'contract' })).toBe(`THIS AGREEMENT is dated 4 January 2027
PARTIES
(1) #, company number # ("#" or the "Supplier")
(2) # of # (the "Customer")
BACKGROUND
`);
  });

  it.each([
    'North Star Joinery Limited',
    'North\n   Star',
    'NORTH STAR',
    'Star',
    'NorthStar',
    'N0rth Star',
    'Quiet Har-\nbour',
    'Quiet Har bour',
    'Quíet Har\u00adbour',
    'Zorvath',
    'Mr Ledger',
  ])('masks the mention %j', (mention) => {
    expect(clause(`It is ${mention}’s duty.`)).toBe('It is #’s duty.');
  });

  it.each([
    ['This Agreement is between Plain Words and Fine Print.', 'This Agreement is between # and #.'],
    ['It binds Open Door, a Delaware corporation.', 'It binds #, a Delaware corporation.'],
    ['Made between on-time, a Texas company.', 'Made between #, a Texas company.'],
    ['Party A: Open Door\n', 'Party A: #\n'],
    ['Signed on 5 May Open Door (Hong Kong) Co., Ltd.', 'Signed on 5 May #.'],
  ])('finds the parties in %j', (text, expected) => {
    expect(shown(text, { profile: 'contract' })).toBe(expected);
  });

  it.each([
    'The Supplier shall pay £120,000 within 30 Business Days of 1 March 2027.',
    'A star in the north is no Force Majeure Event for a Sublicensee.',
    'THE COMPANY EXCLUDES ALL LOSS, INCLUDING BUT NOT LIMITED TO PROFIT.',
    'The law of England and Wales, or the laws of the Canton of Zurich, shall govern.',
  ])('leaves %j readable', (text) => {
    expect(clause(text)).toBe(text);
  });

  it('masks the governing law only if it is not kept', () => {
    const [text, names] = ['New York law governs the Services.', ['New York Fixture Services Inc']];
    expect(clause(text, { names })).toBe(text);
    expect(clause('Delaware law governs.', { keep: [] })).toBe('# law governs.');
  });

  it('masks what a scanner made of a known name', () => {
    expect(clause('Send it to fixturc.', { names: ['Jane Fixture'] })).toBe('Send it to #.');
  });

  it('refuses a text in which it finds no party', () => {
    const text = 'The Supplier shall pay plain words.';
    const refusal = { problem: expect.objectContaining({ code: 'no_parties_found' }) };
    for (const names of [[], ['Absent Fixture Ltd']]) {
      expect(() => shown(text, { profile: 'contract', names })).toThrow(
        expect.objectContaining(refusal),
      );
    }
    expect(shown(text, { profile: 'contract', names: ['Plain Words'] })).toBe(
      'The Supplier shall pay #.',
    );
  });
});
