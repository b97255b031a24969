import { expect, it } from 'vitest';
import { findSpans, KEEPABLE } from './index.ts';
import { nameFinder } from './name-finder.ts';
import { personSpellings } from './spellings.ts';

const found = (text, names = []) =>
  findSpans(text, { names, keep: KEEPABLE }).map(({ start, end, type }) => [
    type,
    text.slice(start, end),
  ]);

it.each([
  ['Jane Fixture', '😀 JANE FIXTURE’s order', ['JANE FIXTURE']],
  ['Jane Fixture', 'Jane\r\nFixture, or jane', ['Jane\r\nFixture', 'jane']],
  ['Jane Fixture', 'dear\u200bja\u200dne, Mrs Fix-\nture', ['ja\u200dne', 'Fix-\nture']],
  ['Jane Fixture', 'JaneFixturePlan.pdf jane_2.jpg', ['JaneFixture', 'jane']],
  ['Jane Fixture', 'Janet sells fixtures', []],
  ['Renée Sørtest', 'Renee SORTEST, Rene\u0301e', ['Renee SORTEST', 'Rene\u0301e']],
  ['Zoe Fixture', 'Zoë Ｆｉｘｔｕｒｅ', ['Zoë Ｆｉｘｔｕｒｅ']],
  ["O'Test-Sample, Dr J.", 'Dr O’Test, J. Sample, otest', ['O’Test', 'Sample', 'otest']],
  ['Will Rose', 'Will says prices rose and will. will rose', ['Will', 'will rose']],
  ['Order Desk', 'I will order a desk from the order desk. Order Desk', ['Order Desk']],
  ['Sales', 'Any sales on?', []],
  ['Aman Fixture', 'a man came', []],
  ['山田 太郎', '山田様、太郎です', ['山田', '太郎']],
  ['', 'Nobody', []],
])('finds %s in %j', (name, text, expected) => {
  const spans = nameFinder(personSpellings(name))(text);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

it.each([
  ['EMAIL', '', "jo.o'test+a@mail.customer.example"],
  ['EMAIL', '', 'jo@cus\u200btomer.example'],
  ['URL', '', 'https://customer.example/a?b=1'],
  ['URL', '', 'www.customer.example'],
  ['URL', '', 'customer.example/jo'],
  ['PHONE', '', '07700 900123'],
  ['PHONE', 'to order ', '07700900123'],
  ['PHONE', '', '(020) 7946\u00a00958'],
  ['PHONE', '', '+44 (0)1632 960123'],
  ['PHONE', '', '+1 (202) 555-0143'],
  ['POSTCODE', '', 'SW1A 1AA'],
  ['POSTCODE', '', 'ba12ab'],
  ['POSTCODE', '', 'ex4 4pt'],
  ['ADDRESS', '', 'Flat 2, 14B Old Fixture Close'],
  ['ADDRESS', '', '14 FIXTURE ROAD'],
  ['ADDRESS', '', '14 fixture lane'],
  ['NI_NUMBER', '', 'QQ 12 34 56 C'],
  ['COMPANY_NUMBER', 'Company no. ', 'SC123456'],
  ['COMPANY_NUMBER', 'Registered in England and Wales No. ', '01234567'],
  ['VAT_NUMBER', '', 'GB 123 4567 89'],
  ['VAT_NUMBER', 'VAT reg no: ', '123456789'],
  ['SORT_CODE', 'sort code ', '12 03 27'],
  ['SORT_CODE', '', '40-47-84'],
  ['ACCOUNT_NUMBER', 'account number is ', '12345678'],
  ['IBAN', '', 'GB82 WEST 1234 5698 7654 32'],
  ['CARD', '', '4111 1111 1111 1111'],
])('finds %s: %s%s', (type, label, value) => {
  expect(found(`See: ${label}${value}. Thanks`)).toEqual([[type, value]]);
});

it('ends a phone number where it ends', () => {
  expect(found('01632 960123,07700900123 2 chairs +44 7700 900123 4 stools')).toEqual([
    ['PHONE', '01632 960123'],
    ['PHONE', '07700900123'],
    ['PHONE', '+44 7700 900123'],
  ]);
});

it.each([
  'ENQ-121, PO-0123456789, order number 0123456789, order 20270104, FO-2027-0042',
  '01-02-2027 10:30, 04/01/2027, 2027-01-04, 12-03-27, 4 January 2027, on 12 03 27 a van came',
  '£1,250.00, £12000, 20% VAT 1250.00, on account 1500',
  '1800 x 900 x 750mm, 180x90cm, x2 6ft, w2 6ft, A4 2nd draft, M8 5mm, 1200 1400 1600 1800',
  '2 miles down the road, 6 Dining Chairs, plan.pdf',
])('leaves %s readable', (text) => {
  expect(found(text)).toEqual([]);
});

it('joins a name to the address that holds it', () => {
  expect(found('jane@fixture.example', ['Jane'])).toEqual([['EMAIL', 'jane@fixture.example']]);
});
