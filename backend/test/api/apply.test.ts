import { expect, test } from 'vitest';
import { newReference } from '../support/examples.ts';
import { useRelay } from '../support/flow.ts';
import { WORKSHOP, workshopFiles } from '../support/workshop.ts';

const relay = useRelay();
const PROCESS = 'processes/invoices.yaml';
const actions = ({ changes }) =>
  changes.map(({ subject, action, version }) => `${subject} ${action} ${version}`);

/** The prompt that a new run's AI step is given. */
async function promptOf(mode, meanwhile = () => {}) {
  const [api, key] = [relay.api(WORKSHOP), newReference()];
  const { run } = (await api.intake({ key, input: { text: key } }, mode)).relay;
  await meanwhile();
  await api.ai('read', run);
  return relay.sim.model.callsWith(key)[0].request.system[0].text;
}

test('versions: unchanged, dry run, draft, live, and a run keeps the one it started with', async () => {
  expect(actions(await relay.apply(workshopFiles()))).toEqual(['policy live 1', 'invoices live 1']);
  const fromWindows = Object.entries(workshopFiles()).map(([path, text]) => [
    path,
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ]);
  expect(actions(await relay.apply(Object.fromEntries(fromWindows)))).toEqual([
    'policy unchanged 1',
    'invoices unchanged 1',
  ]);

  const edited = workshopFiles({ prompt: 'Read it twice.' });
  const { changes } = await relay.apply(edited, { dryRun: true });
  expect(changes[1].difference).toMatch(/-.*Read the invoice\.\n\+.*Read it twice\./);
  expect(await promptOf('test')).toBe('Read the invoice.');

  expect(actions(await relay.apply(edited, { draft: true }))[1]).toBe('invoices draft 2');
  expect(await promptOf('test')).toBe('Read it twice.');
  const goLive = async () => expect(actions(await relay.apply(edited))[1]).toBe('invoices live 2');
  expect(await promptOf('live', goLive)).toBe('Read the invoice.');
  expect(await promptOf('live')).toBe('Read it twice.');
  await expect(relay.sql("update process_versions set definition = '{}'")).rejects.toThrow(
    'cannot be changed',
  );
});

test.for([
  [PROCESS, 'kind: signoff', 'kind: sign-off', 13, 'signoff'],
  [PROCESS, 'prompt: prompts/read.md', 'promt: prompts/read.md', 8, 'promt is not a setting'],
  [PROCESS, 'prompts/read.md', '../../secrets.md', 8, 'inside the client’s folder'],
  [PROCESS, "'{{ read.total }}'", '{{ read.total }}', 23, 'Put the value in quotes'],
  [
    PROCESS,
    '{{ read.total }}',
    '{{ read.totl }}',
    23,
    'Use one of: run.key, run.id, input.text, fields.supplier, read.total',
  ],
  [PROCESS, '{{ fields.supplier }}', '{{ tell.id }}', 24, 'not a value that post can read'],
  [PROCESS, 'read.total: { above', 'read.due: { above', 15, 'only on a number'],
  [PROCESS, '      number:', '      numero:', 22, 'how to escape numero'],
  [PROCESS, 'target: accounts', 'target: ledger', 18, 'no target called ledger'],
  [PROCESS, 'of: read', 'of: post', 14, 'not an AI step above'],
  [PROCESS, 'kind: ai', 'kind: ai\n    model: claude-unheard-of', 8, 'no price'],
  [PROCESS, 'input:', 'about_person: true\ninput:', 7, 'someone signs every answer'],
  [PROCESS, '  text: {', '\ttext: {', 4, 'Indent with spaces'],
  ['client.yaml', 'signoff_before_write', 'redaction', 16, 'does not always sign', PROCESS],
  ['client.yaml', '${SIMULATOR_URL}/records', '${UNSET_URL}/records', 11, 'UNSET_URL is not set'],
  [
    'client.yaml',
    '${SIMULATOR_URL}/records',
    '${RELAY_MASTER_KEY}/records',
    11,
    'must end in _URL',
  ],
  ['client.yaml', '${SIMULATOR_URL}/records', 'http://crm.example/records', 11, 'Use https'],
  ['client.yaml', 'name: Workshop', 'name: 7', 3, 'type string'],
])(
  'in %s, %j as %j is refused at line %d',
  async ([file, from, to, line, remedy, blamed = file]) => {
    const files = workshopFiles();
    files[file] = files[file].replace(from, () => to);
    const { problem } = await relay.apply(files).catch((error) => error);
    const mistakes = problem.message
      .split('\n')
      .filter((each) => each.includes(`${blamed}:${line}: `));
    expect(mistakes.join(), problem.message).toContain(remedy);
  },
);
