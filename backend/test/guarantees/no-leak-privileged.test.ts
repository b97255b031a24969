import { expect, test } from 'vitest';
import { generateContracts } from '../../../sim/index.ts';
import { replay } from '../../src/operations/index.ts';
import { HOUR } from '../../src/support/index.ts';
import { EXAMPLES, contractText, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { listen } from '../support/listener.ts';
import { startNotifications } from '../support/notifications.ts';
import { signedIn } from '../support/pages.ts';
import { openReview } from '../support/review.ts';
import { everyContent, everyRow } from '../support/stored.ts';

const relay = useRelay();
const FIRM = EXAMPLES.find(({ privileged }) => privileged);
const MARKERS = { text: 'zebramarker', party: 'Quorvexa', record: 'Yarrowmede', file: 'okapifile' };

const marked = (reference) => ({
  folder: 'contracts',
  name: `${MARKERS.file} ${reference}.txt`,
  text: contractText(
    reference,
    `3. ${MARKERS.party.toUpperCase()} gives ${MARKERS.record.toLowerCase()} an indemnity, unlimited in amount, for ${MARKERS.text}.`,
  ).replace('Mockford', MARKERS.party),
  fields: { matter: reference, client_name: `${MARKERS.record} Holdings Ltd` },
});

async function replayRun(id) {
  const client = await relay.owner.directory.bySlug(FIRM.slug);
  await replay(relay.owner, { runs: [{ client, id }], toLatest: false }, null);
}

test('scenario 16 and more: whatever happens, no marker is kept, logged or told to anyone', async () => {
  const solicitor = await signedIn(relay, FIRM.slug, ['reviewer', 'operator']);
  const [listener, notifications] = [await listen(relay, FIRM), await startNotifications(relay)];
  const api = relay.api(FIRM);
  const told = [];
  const carryOn = async (run) => {
    for (const step of [
      () => api.ai(FIRM.ai, run),
      () => api.signOff(FIRM.signOff, run),
      () => api.write(FIRM.write, run),
    ]) {
      told.push(await step());
    }
    await relay.deliver();
    await notifications.pass();
  };
  async function start(prepare = () => {}, mode = 'live', changes = {}) {
    const reference = newReference();
    const item = await api.intake({ ...marked(reference), ...changes }, mode);
    told.push(item);
    prepare(reference);
    await carryOn(item.relay.run);
    return item.relay.run;
  }
  const failing = (behaviour) => (reference) => relay.sim.model.always(reference, behaviour);

  const signed = await start();
  const trial = await start(undefined, 'test');
  await start();
  const echoed = await start(failing({ kind: 'error', status: 400, echoPrompt: true }));
  await start(failing({ kind: 'error', status: 401, echoPrompt: true }));
  await start(
    failing({ kind: 'text', text: JSON.stringify({ first_party: `${MARKERS.text} invented` }) }),
  );
  await start(() =>
    relay.sim.drop.script(MARKERS.file, ...Array(4).fill({ kind: 'error', status: 500 })),
  );
  await start((reference) => relay.sim.drop.remove('contracts', marked(reference).name));
  await start(undefined, 'live', {
    text: undefined,
    bytes: Buffer.from(`%PDF-1.7 ${MARKERS.text}`),
  });
  const refused = await start((reference) =>
    relay.sim.records.script(reference, { kind: 'error', status: 422 }),
  );
  relay.sim.model.reset();
  await replayRun(echoed);
  await carryOn(echoed);
  for (const run of [signed, trial, echoed, refused]) {
    const review = await openReview(relay, solicitor, run);
    expect(review.html).toContain(MARKERS.text);
    await review.send('approve', { 'value-non_compete': `not there: ${MARKERS.text}` });
    expect((await review.send('approve', { 'value-non_compete': MARKERS.text })).status).toBe(303);
    await carryOn(run);
  }
  await solicitor.post('/app/redaction', { process: '2', text: marked('X').text });
  relay.advance(HOUR);
  await relay.sweep();
  await carryOn(signed);

  const written = relay.sim.records.list('matters');
  expect(written.map(({ body }) => body.non_compete)).toEqual([MARKERS.text, MARKERS.text]);
  expect(JSON.stringify(written)).toContain(MARKERS.party);
  expect(new Set(told.map(({ outcome }) => outcome))).toEqual(
    new Set([
      'work',
      'set_aside',
      'usable',
      'invalid',
      'failed',
      'skipped',
      'pending',
      'cleared',
      'held',
      'written',
      'already_written',
    ]),
  );
  const places = {
    'the database': await everyRow(relay),
    'the decrypted content': await everyContent(relay, FIRM.slug),
    'the log': relay.logLines.join(),
    'what n8n was told': JSON.stringify([told, listener.requests]),
    'the notifications': JSON.stringify(notifications.mails),
  };
  for (const [place, text] of Object.entries(places)) {
    expect(text.length, place).toBeGreaterThan(100);
    expect(text.match(new RegExp(Object.values(MARKERS).join('|'), 'i')), place).toBeNull();
  }
  const received = JSON.stringify(relay.sim.model.calls.map(({ request }) => request));
  expect(received).toContain(MARKERS.text);
  expect(received).not.toMatch(
    new RegExp([MARKERS.party, MARKERS.record, MARKERS.file].join('|'), 'i'),
  );
});

test('text sent inline is refused, with the reason', async () => {
  const items = [
    { key: 'k', input: { matter: 'M-1', contract: { content: btoa(contractText('M-1')) } } },
  ];
  const reply = await relay.request(relay.keys[FIRM.slug], 'POST', '/v1/intake', {
    process: FIRM.process,
    mode: 'live',
    items,
  });
  expect(reply.body.error).toMatchObject({
    code: 'privileged_inline',
    message: expect.stringContaining('n8n stores'),
  });
});

test('a quote that is not in the contract makes the answer invalid', async () => {
  const run = await startRun(relay, FIRM);
  relay.sim.model.always(run.reference, { kind: 'invented_quote' });
  expect(await run.ai()).toMatchObject({ outcome: 'invalid', reason: { code: 'quote_not_found' } });
});

test('with no parties found, nothing is sent and a person is asked', async () => {
  const reference = newReference();
  const file = {
    folder: 'contracts',
    name: reference,
    text: `terms for ${reference}`,
    fields: { matter: reference },
  };
  const { run } = (await relay.api(FIRM).intake(file)).relay;
  expect(await relay.api(FIRM).ai(FIRM.ai, run)).toMatchObject({
    outcome: 'invalid',
    reason: { code: 'no_parties_found' },
  });
  expect(relay.sim.model.callsWith(reference)).toEqual([]);
  expect(await relay.sql('select attention from runs where id = $1', [run])).toEqual([
    { attention: 'invalid' },
  ]);
});

test.for([
  ['document_gone', ({ folder, name }) => relay.sim.drop.remove(folder, name)],
  [
    'document_changed',
    ({ folder, ...file }) => relay.sim.drop.put(folder, { ...file, text: `Amended. ${file.text}` }),
  ],
])('%s holds the review and the write, until it is back', async ([code, tamper]) => {
  const [unsigned, signed] = [
    await (await startRun(relay, FIRM)).queue(),
    await (await startRun(relay, FIRM)).clear(),
  ];
  const review = await openReview(relay, await signedIn(relay, FIRM.slug), unsigned.id);
  for (const { item } of [unsigned, signed]) tamper(item);

  expect(await review.send('approve')).toMatchObject({
    status: 409,
    html: expect.stringContaining('cannot be approved'),
  });
  expect(await signed.write()).toMatchObject({ outcome: 'held', reason: { code } });
  for (const run of [unsigned, signed])
    expect((await run.row()).attention).toBe('document_changed');

  for (const { item } of [unsigned, signed]) relay.sim.drop.put(item.folder, item);
  await review.send('approve');
  await replayRun(signed.id);
  for (const run of [unsigned, signed])
    expect(await run.write()).toMatchObject({ outcome: 'written' });
});

test('a solicitor sees exactly what left, and an operator does not', async () => {
  const reference = newReference();
  const { run } = (await relay.api(FIRM).intake(marked(reference))).relay;
  await relay.api(FIRM).ai(FIRM.ai, run);
  const sent = JSON.parse(relay.sim.model.callsWith(reference)[0].text.replace(/<\/?data>/g, ''))[
    'input.contract'
  ];
  const path = `/app/runs/${run}/sent/${FIRM.ai}`;
  const { html } = await (await signedIn(relay, FIRM.slug)).get(path);
  expect(html.replace(/<\/?mark>/g, '').replaceAll('&quot;', '"')).toContain(`>${sent}</bdi>`);
  const operator = await signedIn(relay, FIRM.slug, ['operator']);
  expect((await operator.get(path)).status).toBe(404);
  expect((await operator.get(`/app/runs/${run}`)).html).not.toContain(MARKERS.text);
});

test('real-shaped contracts go through whole; a scan goes to a person as one', async () => {
  const api = relay.api(FIRM);
  for (const contract of await generateContracts({ seed: 1, count: 5 })) {
    const { run } = (await api.intake({ ...contract, text: undefined, folder: 'contracts' })).relay;
    const { reason } = await api.ai(FIRM.ai, run);
    expect(reason?.code === 'from_scan', contract.reference).toBe(contract.reference === 'MAT-105');
    await api.signOff(FIRM.signOff, run);
    await relay.decide(FIRM.slug, run);
    await api.write(FIRM.write, run);
    const { body } = relay.sim.records.list('matters').at(-1);
    expect(body.matter).toBe(contract.reference);
    expect(Boolean(body.uncapped_indemnity), contract.reference).toBe(
      contract.reference === 'MAT-103',
    );
    const { text } = relay.sim.model.calls.at(-1);
    for (const party of contract.parties)
      expect(text.toLowerCase()).not.toContain(party.split(' ')[0].toLowerCase());
  }
});

test('a long contract is sent whole', async () => {
  const filler = Array.from(
    { length: 4000 },
    (_, n) => `${n + 3}. Each party shall keep proper records of the services.`,
  );
  const run = await startRun(relay, FIRM, {
    extra: `${filler.join('\n')}\nThese are the last words.`,
  });
  expect(await run.ai()).toMatchObject({ outcome: 'usable' });
  expect(run.modelCalls()[0].text).toContain('These are the last words.');
});
