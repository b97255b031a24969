import { beforeAll, expect, test } from 'vitest';
import { TERMS, filingClient, mailWith, pdfOf, scanOf } from '../support/files.ts';
import { startNetwork, useBackend } from './support/backend.ts';
import { intake } from './support/canvas.ts';
import { execute } from './support/engine.ts';

const relay = useBackend({ server: { answerWithinMs: 20 } });
beforeAll(() => relay.apply(filingClient()));

const binary = (content, fileName) => ({
  data: Buffer.from(content).toString('base64'),
  mimeType: 'application/octet-stream',
  fileName,
});

test('Intake sends files, and waits out a long read as one delivery', async () => {
  const network = await startNetwork(relay.url);
  const files = { data: binary(await scanOf(TERMS), 'scan.png'), annex: binary('Oak.', 'a.txt') };
  const result = await execute(
    relay.credential('filing', network.url),
    [{ json: {}, binary: files }],
    [intake('files', { parameters: { source: 'file', options: { otherFiles: 'annex' } } })],
  );
  const [[taken]] = result.outputs('Intake');
  expect(taken.input).toMatchObject({
    file: { name: 'scan.png', ocr: true, text: expect.stringContaining(TERMS[0]) },
    annex: { text: 'Oak.' },
  });
  expect(network.requests.length).toBeGreaterThan(1);
  expect(await relay.sql('select deliveries from runs where id = $1', [taken.relay.run])).toEqual([
    { deliveries: 1 },
  ]);
});

test('Intake sends a trigger item’s binaries, so a forwarded message is read', async () => {
  const json = { textPlain: 'See attached.', textHtml: '', from: 'al@shop.example', subject: 'Fw' };
  const forwarded = mailWith('inner', { 'terms.pdf': await pdfOf([TERMS]) });
  const result = await execute(
    relay.credential('filing'),
    [{ json, binary: { attachment_0: binary(forwarded) } }],
    [intake('post', { parameters: { source: 'parsedMail' } })],
  );
  expect(result.outputs('Intake')[0][0].input.mail).toMatchObject({
    text: expect.stringContaining('Please see inner.'),
    documents: [{ name: 'terms.pdf', text: TERMS.join('\n') }],
  });
});

test('Intake says which binary field is missing', async () => {
  const node = intake('files', { parameters: { source: 'file', binaryField: 'cv' } });
  const { error } = await execute(relay.credential('filing'), [{ json: {} }], [node]);
  expect(error.message).toContain('no binary field "cv" to read a file from');
});
