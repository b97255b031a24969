// Runs `relay fairness` on published four-fifths examples, and fails if a figure differs.
// Usage: node .ci/check-four-fifths.mjs STATISTICS.json
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';

const relay = fileURLToPath(new URL('../backend/bin/relay.js', import.meta.url));
const examples = JSON.parse(readFileSync(process.argv[2], 'utf8')).four_fifths;
const folder = mkdtempSync(join(tmpdir(), 'relay-four-fifths-'));

try {
  for (const example of examples) check(example);
  process.stdout.write(`${examples.length} published examples reproduced\n`);
} finally {
  rmSync(folder, { recursive: true });
}

function check({ groups, below_four_fifths: below }) {
  // Where only rates are published, each group is given a hundred applicants.
  const expected = groups.map(({ group, rate, impact_ratio, applicants = 100, selected }) => ({
    group,
    applicants,
    selected: selected ?? Math.round(rate * applicants),
    rate,
    impactRatio: impact_ratio,
    belowFourFifths: below.includes(group),
  }));
  const rows = expected.flatMap(({ group, applicants, selected }) =>
    Array.from({ length: applicants }, (_, at) => `${group},${at < selected ? 'yes' : 'no'}`),
  );
  const file = join(folder, 'applicants.csv');
  writeFileSync(file, ['group,selected', ...rows].join('\n'));
  const output = execFileSync(process.execPath, [relay, 'fairness', file, '--json']);
  deepStrictEqual(JSON.parse(output).groups, expected);
}
