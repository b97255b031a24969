import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { type CampaignReport, FULL_SIZE, SHORT_SIZE, runCampaign } from '../chaos/index.ts';
import type { Given, Report } from './action.ts';
import { applyFolder } from './apply-folder.ts';
import { untilStopped } from './demo.ts';
import { parseGiven } from './given.ts';

export function chaos(given: Given): Promise<Report | undefined> {
  const flag = z.boolean().default(false);
  const { seed, short, keep } = parseGiven(given, {
    seed: z.coerce.number().int(),
    short: flag,
    keep: flag,
  });
  const onProgress = (message: string) => {
    console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${message}`);
  };

  return untilStopped(async (cleanUp) => {
    const folder = await mkdtemp(join(tmpdir(), 'relay-chaos-'));
    if (keep) onProgress(`The logs are in ${folder}`);
    else cleanUp.defer(() => rm(folder, { recursive: true, force: true }));
    const report = await runCampaign(cleanUp, {
      seed,
      folder,
      onProgress,
      size: short ? SHORT_SIZE : FULL_SIZE,
      entry: fileURLToPath(new URL('main.js', import.meta.url)),
      apply: applyFolder,
    });
    if (report.failures.length > 0) process.exitCode = 1;
    return { json: report, text: describe(report) };
  });
}

function describe(report: CampaignReport): string {
  const { seed, runs, processFaults, duplicates, lost, unsigned, secondAnswers, failures } = report;
  const rows = (counts: Record<string, number>) =>
    Object.entries(counts).map(([name, count]) => `${String(count).padStart(6)}  ${name}`);
  return [
    `Seed ${seed}: ${runs} runs through ${processFaults} process faults`,
    ...rows(report.faults),
    'Broken promises',
    ...rows({ duplicates, lost, unsigned, 'second answers': secondAnswers }),
    'Held for a person',
    ...rows(report.heldByCause),
    failures.length > 0 ? `FAILED. ${failures.join('; ')}` : 'Every promise held.',
  ].join('\n');
}
