import { randomFor } from '../../../sim/index.ts';
import { MINUTE, SECOND } from '../support/index.ts';
import type { BackendProcess } from './backend-process.ts';
import type { Tackle } from './bait.ts';
import { openCanvas } from './canvas.ts';
import { ALLOWED_HOLDS, judge } from './judge.ts';
import { FAULT_KINDS, type Size, planRounds } from './plan.ts';
import { workAsReviewer } from './reviewer.ts';
import { type RigOptions, startRig } from './rig.ts';
import { type Scene, createScene } from './scene.ts';
import { readStanding } from './standing.ts';
import { type Baited, strike, withBaits } from './strike.ts';
import { openN8n } from './through-n8n.ts';
import { createTraffic } from './traffic.ts';

/** A killed backend's events are leased for a minute, and their runs then back off. */
const TO_HEAL = { withinMs: 2.5 * MINUTE, everyMs: SECOND };
const TO_GET_BUSY = { withinMs: 20 * SECOND, everyMs: 20 };
/** Sent while both backends are up, and PostgreSQL is about to go. */
const OPENING_WAVES = 2;

export interface CampaignOptions extends RigOptions {
  size: Size;
  onProgress: (message: string) => void;
}

export type CampaignReport = ReturnType<typeof reportOn>;

/** Sends traffic through every fault of the seed's plan, lets Relay heal, and judges. */
export async function runCampaign(cleanUp: AsyncDisposableStack, options: CampaignOptions) {
  options.onProgress('Starting PostgreSQL, the simulator and two backends');
  const scene = createScene(cleanUp, await startRig(cleanUp, options));
  return Promise.race([play(cleanUp, scene, options), scene.failed]);
}

async function play(cleanUp: AsyncDisposableStack, scene: Scene, options: CampaignOptions) {
  const { seed, size, onProgress } = options;
  const canvases = await Promise.all(scene.firms.map((firm) => openCanvas(scene, firm)));
  const traffic = createTraffic(scene);
  const tackle: Tackle = { scene, traffic, canvases };
  const rounds = planRounds(seed, size, scene.collections.length);
  const waveCount =
    rounds.flatMap(({ strikes }) => strikes.flat()).length + OPENING_WAVES * rounds.length;
  const waves = traffic.planWaves(canvases, size, waveCount);
  const random = randomFor(seed, 'timing');
  const deliveries: Promise<unknown>[] = [];
  let processFaults = 0;

  function send(delivery: Promise<unknown> = Promise.resolve()): void {
    scene.inBackground(delivery);
    deliveries.push(delivery);
  }

  function noteProcessFault(what: string): void {
    const { length: writes } = scene.sim.records.requests;
    onProgress(`Fault ${++processFaults}: ${what} (${writes} writes have reached the targets)`);
  }

  async function restart(server: 'postgres' | 'n8n', act: () => Promise<void>): Promise<void> {
    const { requests } = scene.sim.records;
    const whenBusy = requests.length + 5 + random.below(20);
    await scene.waitFor(() => requests.length >= whenBusy, TO_GET_BUSY);
    await act();
    scene.history.noteFault(`restart_${server}`);
    noteProcessFault(`restart ${server}`);
  }

  async function strikeInTurn(victim: BackendProcess, at: number, queue: Baited[] = []) {
    for (const baited of queue) {
      send(waves.shift()?.());
      await scene.pause(random.below(400));
      if (!(await strike(tackle, victim, baited))) continue;
      const moments = new Set(baited.aims.map(({ moment }) => moment.replaceAll('_', ' ')));
      noteProcessFault(`${baited.action} backend ${at + 1} ${[...moments].join(', ')}`);
    }
  }

  if (size.mailsThroughN8n > 0) onProgress('Starting n8n');
  const n8n = size.mailsThroughN8n > 0 ? await openN8n(cleanUp, scene) : undefined;
  const mailsInRound = Math.ceil(size.mailsThroughN8n / rounds.length);
  scene.inBackground(workAsReviewer(scene));

  for (const round of rounds) {
    // Before the round's traffic, which would queue ahead of them for the reviewer.
    const queues = await Promise.all(
      round.strikes.map((queue) => Promise.all(queue.map((planned) => withBaits(tackle, planned)))),
    );
    for (const wave of waves.splice(0, OPENING_WAVES)) send(wave());
    for (const firm of scene.n8nFirms)
      send(n8n?.deliver(firm, traffic.newMail(firm, mailsInRound)));
    // Never during a freeze: docs/guarantees.md names that pair as a window that remains.
    await restart('postgres', scene.restartPostgres);
    await Promise.all([
      ...scene.backends.map((victim, at) => strikeInTurn(victim, at, queues[at])),
      round.restartsN8n && n8n && restart('n8n', n8n.restart),
    ]);
  }

  onProgress('The faults are over. Waiting for every run to finish or reach a person');
  const delivered = { all: false };
  scene.inBackground(Promise.all(deliveries).then(() => (delivered.all = true)));
  await scene.waitFor(async () => {
    const { unfinished } = await readStanding(scene);
    return delivered.all && unfinished === 0;
  }, TO_HEAL);
  return reportOn(scene, size, { ...(await readStanding(scene)), processFaults });
}

function reportOn(
  scene: Scene,
  size: Size,
  standing: Awaited<ReturnType<typeof readStanding>> & { processFaults: number },
) {
  const { runs, unfinished, processFaults } = standing;
  const { seen, heldByCause, heldForPerson, ...counts } = judge(scene, standing.holds);
  const happened = new Map([...scene.history.faults, ...Object.entries(seen)]);
  const kinds = FAULT_KINDS.filter((kind) => kind !== 'restart_n8n' || size.mailsThroughN8n > 0);
  const faults = Object.fromEntries(kinds.map((kind) => [kind, happened.get(kind) ?? 0]));
  const failures = [
    ...Object.entries({ ...counts, unfinished }).flatMap(([name, count]) =>
      count > 0 ? `${name}: ${count}` : [],
    ),
    ...Object.keys(heldByCause).flatMap((cause) =>
      ALLOWED_HOLDS.some((allowed) => allowed === cause) ? [] : `held: ${cause}`,
    ),
    ...kinds.flatMap((kind) => (faults[kind] ? [] : `never happened: ${kind}`)),
    ...(processFaults < size.leastProcessFaults ? [`only ${processFaults} process faults`] : []),
  ];
  const errors = Object.fromEntries(scene.history.errors);
  const held = { heldForPerson, heldByCause };
  return {
    seed: scene.seed,
    runs,
    processFaults,
    faults,
    ...counts,
    unfinished,
    ...held,
    errors,
    failures,
  };
}
