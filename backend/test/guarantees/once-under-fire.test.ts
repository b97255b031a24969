import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const RELAY = join(import.meta.dirname, '../../bin/relay.js');

test('a short campaign of kills, freezes and lost replies breaks no promise', async () => {
  const args = [RELAY, 'chaos', '--short', '--seed', '1', '--json'];
  const { stdout, stderr, exitCode } = await execa(process.execPath, args, { reject: false });

  const report = JSON.parse(stdout);
  expect(report, stderr).toMatchObject({
    failures: [],
    duplicates: 0,
    lost: 0,
    unsigned: 0,
    secondAnswers: 0,
  });
  expect(report.runs).toBeGreaterThan(150);
  expect(Object.values(report.faults)).not.toContain(0);
  expect(report.heldByCause.no_strategy_and_no_clear_reply).toBeGreaterThan(0);
  expect(exitCode).toBe(0);
}, 400_000);
