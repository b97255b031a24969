import { LEASE_MARGIN } from '../steps/index.ts';
import { SECOND } from '../support/index.ts';
import type { BackendProcess } from './backend-process.ts';
import { type Bait, type Tackle, prepareBait } from './bait.ts';
import type { Moment, Strike } from './plan.ts';
import type { Scene } from './scene.ts';
import { type Trap, setTrap } from './traps.ts';
import { SETTLE_SECONDS, TIMEOUT_SECONDS } from './vary-client.ts';

const TRIES = 6;
/** Past the lease and the settle window, so that the other backend has every excuse to resend. */
const FREEZE = LEASE_MARGIN + (TIMEOUT_SECONDS + SETTLE_SECONDS + 1) * SECOND;
const TO_ARRIVE = { withinMs: 30 * SECOND, everyMs: 10 };
/** The slowest to reach first. Commits share statements, so a locked row would hold up the rest. */
const IN_ORDER: Moment[] = ['after_commit', 'in_model_call', 'before_send'];

/** The call that the victim was given for each bait. */
type Calls = Map<Bait, Promise<string[]>>;

export type Baited = Strike & { baits: Bait[] };

export async function withBaits(tackle: Tackle, planned: Strike): Promise<Baited> {
  const baits = await Promise.all(planned.aims.map((aim) => prepareBait(tackle, aim)));
  return { ...planned, baits: baits.filter((bait) => bait !== undefined) };
}

/** Kills or freezes a backend at the moments planned. False if it was never caught at them all. */
export async function strike(
  tackle: Tackle,
  victim: BackendProcess,
  planned: Baited,
): Promise<boolean> {
  const { scene } = tackle;
  const moments = new Set(planned.aims.map(({ moment }) => moment));
  for (let attempt = 1; attempt <= TRIES; attempt++) {
    const { baits } = attempt === 1 ? planned : await withBaits(tackle, planned);
    const { caught, calls } = await catchAndFreeze(scene, victim, baits);
    if (caught.size < moments.size) {
      victim.wake();
      continue;
    }

    await (planned.action === 'kill' ? victim.restart() : outlastLease(scene, victim, calls));
    for (const moment of moments) scene.history.noteFault(`${planned.action}_${moment}`);
    return true;
  }
  return false;
}

/** Has the other backend take each step over, and then wakes the victim with its late results. */
async function outlastLease(scene: Scene, victim: BackendProcess, calls: Calls): Promise<void> {
  await scene.pause(FREEZE);
  const takeOver = ({ canvas, step, run }: Bait) => canvas.ask(step, [run]);
  const takenOver = new Set((await Promise.all(Array.from(calls.keys(), takeOver))).flat());
  victim.wake();
  for (const [{ moment, run }, call] of calls) {
    const isAnswered = (await call).includes(run);
    if (moment === 'in_model_call' && takenOver.has(run) && !isAnswered)
      scene.history.unfenced.add(run);
  }
}

/** Leads the victim into a trap for each bait, and stops it there. */
async function catchAndFreeze(scene: Scene, victim: BackendProcess, baits: Bait[]) {
  const traps = new Map<Bait, Trap>();
  const calls: Calls = new Map();

  async function lead(bait: Bait): Promise<void> {
    const { canvas, step, run } = bait;
    const trap = await setTrap(scene, bait);
    traps.set(bait, trap);
    const call = canvas.ask(step, [run], victim);
    calls.set(bait, call);
    scene.inBackground(call.then((going) => canvas.execute(going)));
    const hasPassed = { yet: false };
    scene.inBackground(call.then(() => (hasPassed.yet = true)));
    await scene.waitFor(() => hasPassed.yet || trap.isHolding(), TO_ARRIVE);
  }

  for (const next of IN_ORDER) {
    await Promise.all(baits.filter(({ moment }) => moment === next).map(lead));
  }
  victim.freeze();

  const caught = new Set<string>();
  for (const [{ moment, canvas, run }, trap] of traps) {
    if (await trap.open()) caught.add(moment);
    canvas.reserved.delete(run);
  }
  return { caught, calls };
}
