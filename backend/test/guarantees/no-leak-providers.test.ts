import { afterEach, describe, expect, test, vi } from 'vitest';
import { replay } from '../../src/operations/index.ts';
import { EXAMPLES, newReference } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { PROVIDERS, exampleWith } from '../support/providers.ts';
import { WORKSHOP, workshopFiles } from '../support/workshop.ts';

const relay = useRelay();
const [INBOX] = EXAMPLES;
const { anthropic, bedrock, local } = PROVIDERS;
const MARKER = 'zebramarker';

afterEach(() => vi.unstubAllEnvs());

const use = async (example, providers, more) =>
  relay.apply(await exampleWith(example, providers, more));
const reached = (host, { reference }) =>
  relay.sim.hosts[host].filter(({ body }) => JSON.stringify(body).includes(reference));
const outcomes = async (run) =>
  (await run.calls()).map(({ outcome, reason, cost_usd }) => [outcome, reason, cost_usd]);

describe.for(EXAMPLES)('$slug', (example) => {
  test.for([
    ['anthropic', 'us', '0.011'],
    ['bedrock', 'eu', '0.011'],
    ['local', 'local', '0.00036'],
  ])(
    '%s is the only host asked, and the call is metered and logged',
    async ([kind, region, cost]) => {
      await use(example, { model: PROVIDERS[kind] });
      const run = await startRun(relay, example, { extra: MARKER });
      const uncached = { cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
      const usage = { input_tokens: 1000, output_tokens: 200, ...uncached };
      relay.sim.model.script(run.reference, { kind: 'usage', usage });
      relay.logLines.length = 0;
      await run.ai();

      expect(await run.calls()).toMatchObject([
        { outcome: 'answered', provider: 'model', region, cost_usd: cost, output_tokens: 200 },
      ]);
      expect(run.modelCalls()).toHaveLength(1);
      for (const host of ['bedrock', 'local']) {
        expect(reached(host, run)).toHaveLength(host === kind ? 1 : 0);
      }
      const logged = relay.logLines.map((line) => JSON.parse(line));
      expect(logged.filter(({ msg }) => msg === 'egress')).toMatchObject([
        { client: example.slug, provider: 'model', kind, step: example.ai },
      ]);
      expect(relay.logLines.join()).not.toContain(MARKER);
    },
  );

  test.for([
    ['is removed', { other: anthropic }],
    ['moves to another kind of host', { model: bedrock }],
  ])('an old run sends nothing when its provider %s', async ([, providers]) => {
    await use(example, { model: anthropic });
    const run = await startRun(relay, example);
    await use(example, providers);
    expect(JSON.stringify(await run.ai())).toContain('provider_not_allowed');
    expect(run.modelCalls()).toEqual([]);

    const client = await relay.owner.directory.bySlug(example.slug);
    await replay(relay.owner, { runs: [{ client, id: run.id }], toLatest: true }, null);
    await run.ai();
    expect(await run.calls()).toMatchObject([
      { outcome: 'answered', provider: Object.keys(providers)[0] },
    ]);
  });

  test('an old run keeps its provider when another is put first, even while it fails', async () => {
    await use(example, { model: anthropic });
    const run = await startRun(relay, example);
    await use(example, { first: bedrock, model: anthropic }, { step: { provider: 'first' } });
    relay.sim.model.script(run.reference, { kind: 'error', status: 503 });
    await run.ai();
    expect((await run.calls()).map(({ provider }) => provider)).toEqual(['model', 'model']);
    expect(reached('bedrock', run)).toEqual([]);
  });
});

describe.for(['bedrock', 'local'])('%s', (kind) => {
  test.for([
    [{ kind: 'error', status: 429, retryAfter: 0 }, ['failed', 'rate_limited', '0']],
    [{ kind: 'error', status: 403 }, ['failed', 'provider_key_refused', '0']],
    [{ kind: 'error', status: 400, echoPrompt: true }, ['invalid', 'request_refused', '0']],
    [{ kind: 'drop' }, ['lost', 'reply_lost', null]],
    [{ kind: 'hang' }, ['lost', 'reply_lost', null]],
    [{ kind: 'html_200' }, ['lost', 'reply_lost', null]],
    [{ kind: 'cut_off' }, ['invalid', 'cut_off', expect.stringMatching(/^0\.\d+$/)]],
    [{ kind: 'prose' }, ['invalid', 'not_json', expect.stringMatching(/^0\.\d+$/)]],
    [{ kind: 'stop', reason: 'refusal' }, ['invalid', 'refused', expect.any(String)]],
  ])('%j is recorded as on the Claude API', async ([behaviour, expected]) => {
    const timeout_seconds = behaviour.kind === 'hang' ? 1 : 60;
    await use(INBOX, { model: { ...PROVIDERS[kind], timeout_seconds } });
    const run = await startRun(relay, INBOX, { extra: MARKER });
    relay.sim.model.script(run.reference, behaviour);
    const result = await run.ai();
    expect((await outcomes(run))[0]).toEqual(expected);
    expect(JSON.stringify([result, relay.logLines])).not.toContain(MARKER);
  });
});

test.for([
  ['an access key', bedrock, /^AWS4-HMAC-SHA256 Credential=sim_\w+\/\d+\/eu-west-1\/bedrock\//],
  ['an API key', { ...bedrock, access_key_id: undefined }, /^Bearer sim_/],
])('Bedrock takes %s from the named secrets alone', async ([, provider, authorization]) => {
  for (const name of ['BEARER_TOKEN_BEDROCK', 'ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'REGION']) {
    vi.stubEnv(`AWS_${name}`, 'stray');
  }
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  await use(INBOX, { fresh: provider });
  const run = await startRun(relay, INBOX);
  expect(await run.ai()).toMatchObject({ outcome: 'usable' });
  const [{ url, headers }] = reached('bedrock', run);
  expect(url).toBe('/bedrock/eu-west-1/model/eu.anthropic.claude-opus-5/invoke');
  expect(headers.authorization).toMatch(authorization);
});

test('without its secret, Bedrock is not asked', async () => {
  relay.environment.RELAY_SECRET_FERNOAK__BLANK = ' ';
  await use(INBOX, { model: { ...bedrock, access_key_id: 'blank' } });
  const run = await startRun(relay, INBOX);
  expect(JSON.stringify(await run.ai())).toContain('secret_missing');
  expect(reached('bedrock', run)).toEqual([]);
});

test.for([
  [anthropic, 'global'],
  [bedrock, 'us'],
])(
  'an answer reported from outside the pinned region is not used',
  async ([model, inference_geo]) => {
    await use(INBOX, { model });
    const run = await startRun(relay, INBOX);
    relay.sim.model.script(run.reference, { kind: 'usage', usage: { inference_geo } });
    expect(await run.ai()).toMatchObject({ outcome: 'invalid', reason: { code: 'wrong_region' } });
  },
);

test('a local model is shown the schema, and a prompt that may not fit is not sent', async () => {
  await use(INBOX, { model: { ...local, price: 'free', context_tokens: 11_000 } });
  const short = await startRun(relay, INBOX);
  const long = await startRun(relay, INBOX, { extra: 'And one more chair. '.repeat(400) });
  await Promise.all([short.ai(), long.ai()]);
  const [{ body }] = reached('local', short);
  expect(body.messages[0].content).toContain(
    JSON.stringify(body.response_format.json_schema.schema),
  );
  expect(await outcomes(short)).toEqual([['answered', null, '0']]);
  expect(await outcomes(long)).toEqual([['invalid', 'input_too_long', '0']]);
  expect(reached('local', long)).toEqual([]);
});

test('a question that is queued when its provider is withdrawn is not sent', async () => {
  await use(INBOX, { model: { ...anthropic, concurrency: 1 } });
  const runs = [await startRun(relay, INBOX), await startRun(relay, INBOX)];
  const gate = Promise.withResolvers();
  for (const { reference } of runs) {
    relay.sim.model.script(reference, { kind: 'gate', until: gate.promise });
  }
  const sent = () => runs.flatMap((run) => run.modelCalls());
  const answered = relay.api(INBOX).ai(
    INBOX.ai,
    runs.map(({ id }) => id),
  );
  await expect.poll(sent, { timeout: 10_000 }).toHaveLength(1);
  await use(INBOX, { model: bedrock });
  gate.resolve();
  await answered;
  expect(sent()).toHaveLength(1);
  const queued = runs.find((run) => run.modelCalls().length === 0);
  expect(await outcomes(queued)).toEqual([['failed', 'policy_changed', '0']]);
});

test('an old run sends nothing when its region is withdrawn', async () => {
  await use(INBOX, { model: anthropic });
  const run = await startRun(relay, INBOX);
  await use(INBOX, { model: { ...anthropic, region: 'global' } });
  expect(JSON.stringify(await run.ai())).toContain('provider_not_allowed');
  expect(run.modelCalls()).toEqual([]);
});

test('an old run sends nothing to a model that the new retention terms forbid', async () => {
  const kept = { ...anthropic, retention: { days: 30 } };
  await use(INBOX, { model: kept }, { step: { model: 'claude-opus-5-6' } });
  const run = await startRun(relay, INBOX);
  await use(INBOX, { model: anthropic });
  expect(JSON.stringify(await run.ai())).toMatch(/provider_not_allowed.*30 days/);
  expect(run.modelCalls()).toEqual([]);
});

test.for(Object.keys(PROVIDERS))(
  'a known name in the final request to %s stops it',
  async (kind) => {
    // Redaction masks values, so a name that is also a field's name gets as far as the last check.
    const files = workshopFiles();
    const provider = JSON.stringify(PROVIDERS[kind]);
    files['client.yaml'] = files['client.yaml'].replace(/claude: .*/, () => `model: ${provider}`);
    files['processes/invoices.yaml'] = files['processes/invoices.yaml']
      .replace('input:', 'input:\n  okonkwo: { type: text, is_name: true }')
      .replace('kind: ai', kind === 'local' ? 'kind: ai\n    model: fixture-8b' : 'kind: ai');
    await relay.apply(files);
    const api = relay.api(WORKSHOP);
    async function ask(name) {
      const key = newReference();
      const { run } = (await api.intake({ key, input: { text: key, okonkwo: name } })).relay;
      const { reason } = await api.ai('read', run);
      const calls = await relay.sql('select * from ai_calls where run_id = $1', [run]);
      return { reason, calls, sent: relay.sim.model.callsWith(key).length };
    }
    expect(await ask('Ada Okonkwo')).toMatchObject({
      reason: { code: 'redaction_failed' },
      calls: [{ outcome: 'invalid', cost_usd: '0' }],
      sent: 0,
    });
    expect(await ask('Claude Max Geo')).toMatchObject({ sent: 1 });
  },
);

const PRIVILEGED = { policy: { privileged: true } };
const hosted = (provider, url) => ({ model: { ...provider, url } });

test.for([
  ['runs only in us or global', { model: { ...anthropic, region: 'eu' } }],
  ['for the UK kind: local', { model: { ...anthropic, region: 'uk' } }],
  ['only in the EU', { model: { ...bedrock, region: 'us-east-1' } }],
  ['only in the EU', { model: { ...bedrock, region: 'eu-west-2' } }],
  ['not Bedrock’s in eu-west-1', hosted(bedrock, 'https://bedrock-runtime.us-east-1.example')],
  ['no price', { model: bedrock }, { step: { model: 'us.anthropic.claude-opus-5' } }],
  ['neither a region', { model: anthropic }, { step: { model: 'claude-haiku-4-5' } }],
  ['kept for 30 days', { model: anthropic }, { step: { model: 'claude-opus-5-6' } }],
  [
    'kept for 30 days',
    { model: { ...bedrock, retention: { days: 7 } } },
    { step: { model: 'claude-opus-5-6' } },
  ],
  ['its address is public', hosted(local, 'https://models.example/v1')],
  ['price is missing', { model: { ...local, price: undefined } }],
  ['does not run on a local server', { model: local }, { step: { model: 'claude-opus-5' } }],
  ['whole context', { model: { ...local, context_tokens: 4096 } }],
  ['names none', { one: anthropic, two: bedrock }],
  ['privileged text anywhere', { model: { ...anthropic, region: 'global' } }, PRIVILEGED],
  ['how long model keeps', { model: { ...local, retention: undefined } }, PRIVILEGED],
])('apply refuses: %s', async ([words, providers, more]) => {
  const files = await exampleWith(INBOX, providers, more);
  await expect(relay.apply(files, { dryRun: true })).rejects.toThrow(words);
});

test.for([undefined, 'https://vpce-0fixture.bedrock-runtime.eu-west-1.vpce.amazonaws.com'])(
  'apply takes Bedrock at the address %s, and lists both secrets',
  async (url) => {
    const files = await exampleWith(INBOX, hosted(bedrock, url));
    const { secrets } = await relay.apply(files, { dryRun: true });
    expect(secrets.filter((name) => name.includes('MODEL_KEY'))).toHaveLength(2);
  },
);
