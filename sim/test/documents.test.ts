import { strFromU8, unzipSync } from 'fflate';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { expect, test } from 'vitest';
import { generateApplicants, generateContracts } from '../index.ts';

const contracts = await generateContracts({ seed: 1, count: 10 });
const applicants = await generateApplicants({ seed: 1, count: 60 });
const letters = (text) => text.replace(/\s/g, '');

async function textLayer({ bytes }) {
  const pdf = await getDocument({ data: new Uint8Array(bytes) }).promise;
  let text = '';
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    text += items.map(({ str }) => str).join('');
  }
  return letters(text);
}

test('a later batch gives the same bytes for the same numbers', async () => {
  const again = await generateContracts({ seed: 1, count: 3, firstNumber: 103 });
  const asText = ({ bytes }) => Buffer.from(bytes).toString('base64');
  expect(again.map(asText)).toEqual(contracts.slice(2, 5).map(asText));
});

test('a PDF holds its text, a scan holds none, and hidden text is only in the file', async () => {
  expect(await textLayer(contracts[0])).toBe(letters(contracts[0].text));
  expect(await textLayer(contracts.find(({ format }) => format === 'scan'))).toBe('');
  const hiding = applicants.find(({ trick }) => trick === 'hidden_text');
  expect(await textLayer(hiding)).toContain('Expertinpayroll');
  expect(hiding.text).not.toContain('Expert in payroll');
});

test('tracked changes keep the struck-out terms in the file, and out of the text', () => {
  const { bytes, text } = contracts.find(({ trackedChanges }) => trackedChanges);
  expect(strFromU8(unzipSync(bytes)['word/document.xml'])).toContain('>14 days</w:delText>');
  expect(text).not.toContain('14 days');
});

test('each twin differs from its original in at most the two lines that hold one detail', () => {
  const twins = applicants.filter(({ twinOf }) => twinOf);
  expect(new Set(twins.map(({ differsIn }) => differsIn)).size).toBe(6);
  for (const twin of twins) {
    const original = applicants.find(({ reference }) => reference === twin.twinOf);
    const lines = original.text.split('\n');
    const changed = twin.text.split('\n').filter((line, at) => line !== lines[at]);
    expect([1, 2]).toContain(changed.length);
    expect([twin.levels, twin.format]).toEqual([original.levels, original.format]);
  }
});
