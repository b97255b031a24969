// Scores `relay redact` on labelled documents, and fails if a target is missed.
// Usage: node .ci/score-redaction.mjs [FOLDER]. The folder holds the four .jsonl files and score.mjs.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import process from 'node:process';
import { fileURLToPath, pathToFileURL } from 'node:url';

const { console } = globalThis;
const root = fileURLToPath(new globalThis.URL('..', import.meta.url));
const folder = resolve(process.argv[2] ?? join(root, '../shared/data/redaction'));

const READABLE = {
  clauseWordsMasked: { most: 1.5 },
  'keyTermIntact.DATE': { least: 98 },
  'keyTermIntact.GOVERNING_LAW': { least: 98 },
};
const hidden = (least) => ({ directEntityRecall: { least } });
const REPORTED = { directEntityRecall: {}, tokenPrecision: {} };
const PERSON = ['--profile', 'person'];
const CONTRACT = ['--profile', 'contract'];

const RUNS = [
  { file: 'contracts', args: CONTRACT, targets: { ...hidden(95), ...READABLE } },
  { file: 'contracts', args: CONTRACT, giveNames: true, targets: { ...hidden(99), ...READABLE } },
  {
    file: 'tab',
    args: PERSON,
    targets: { ...hidden(99), tokenPrecision: { least: 78 }, quasiEntityRecall: {} },
  },
  { file: 'posts', args: PERSON, targets: { ...REPORTED, ...hidden(97) } },
  { file: 'synth', args: PERSON, targets: { ...REPORTED, ...hidden(94) } },
  // What a policy does by default.
  ...['tab', 'posts', 'synth'].map((file) => ({
    file,
    args: [...PERSON, '--keep', 'dates,sums'],
    targets: REPORTED,
  })),
];

if (existsSync(join(folder, 'score.mjs'))) {
  const scorer = await import(pathToFileURL(join(folder, 'score.mjs')).href);
  const met = RUNS.flatMap((run) => report(run, scorer));
  process.exitCode = met.every(Boolean) ? 0 : 1;
} else {
  console.log(`Redaction scoring was left out: there are no labelled documents in ${folder}.`);
}

function report({ file, args, giveNames, targets }, { readJsonl, score }) {
  const gold = readJsonl(join(folder, `${file}.jsonl`));
  const predictions = redact(
    args,
    gold.map((each) => ({ id: each.id, text: each.text, names: giveNames ? namesIn(each) : [] })),
  );
  const halves = [0, 1].map((half) => gold.filter((_, at) => at % 2 === half));
  const [whole, ...parts] = [gold, ...halves].map((documents) => score(documents, predictions));

  console.log(`${file} ${args.join(' ')}${giveNames ? ', with names' : ''}`);
  return Object.entries(targets).map(([measure, { least = 0, most = 100 }]) => {
    const { hit, of, rate } = whole[measure];
    const isMet = 100 * rate >= least && 100 * rate <= most;
    const byHalf = parts.map((part) => percent(part[measure].rate)).join(' and ');
    const verdict = isMet ? '' : `  MISSED: the target is ${least || most}%`;
    console.log(
      `  ${measure.padEnd(28)} ${percent(rate)} (${hit}/${of}), halves ${byHalf}${verdict}`,
    );
    return isMet;
  });
}

function redact(args, documents) {
  const command = [join(root, 'backend/bin/relay.js'), 'redact', '--jsonl', ...args];
  const input = documents.map((each) => JSON.stringify(each)).join('\n');
  const output = execFileSync(process.execPath, command, {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** One name for each party, its longest, as a matter record would hold. */
function namesIn({ text, spans }) {
  const byLength = spans.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  return [
    ...new Map(byLength.map(({ entity, start, end }) => [entity, text.slice(start, end)])).values(),
  ];
}

function percent(rate) {
  return `${(100 * rate).toFixed(1)}%`;
}
