import { SECOND } from '../support/index.ts';
import type { Bait } from './bait.ts';
import type { Scene } from './scene.ts';
import { writeOf } from './traffic.ts';

/** Holds a backend at one moment of a bait's step. */
export interface Trap {
  /** Whether a backend is waiting in it now. */
  isHolding: () => boolean | Promise<boolean>;
  /** Lets go, and says whether the moment was the one intended. */
  open: () => boolean | Promise<boolean>;
}

export async function setTrap(scene: Scene, bait: Bait): Promise<Trap> {
  return bait.moment === 'before_send' ? lockRun(scene, bait) : closeGate(scene, bait);
}

/** The simulator does the work, and keeps back its reply. */
function closeGate({ sim }: Scene, { moment, collection, reference }: Bait): Trap {
  const { promise: until, resolve } = Promise.withResolvers<undefined>();
  const isModel = moment === 'in_model_call';
  if (isModel) sim.model.script(reference, { kind: 'gate', until });
  else sim.records.script(writeOf(collection, reference), { kind: 'gate', until });

  const seen = { calls: sim.model.calls.length, writes: sim.records.requests.length };
  const arrivals = () =>
    isModel
      ? sim.model.calls.slice(seen.calls).filter(({ text }) => text.includes(reference))
      : writesAbout(sim, seen.writes, { collection, reference });
  // A second arrival means that the backend gave up on the first.
  const isHolding = () => arrivals().length === 1 && arrivals()[0]?.status === null;
  return {
    isHolding,
    open() {
      resolve(undefined);
      return isHolding();
    },
  };
}

/**
 * Nothing reaches the simulator between a write's intent and its send. So the run's row is locked,
 * and the intent commits once it is released, by which time its backend cannot hear of that.
 */
async function lockRun({ relay, sim, waitFor }: Scene, bait: Bait): Promise<Trap> {
  const seen = sim.records.requests.length;
  const connection = await relay.database.connect();
  await connection.query('begin');
  await connection.query('select from runs where id = $1 for no key update', [bait.run]);
  const exists = async (query: string, ...values: string[]) =>
    (await connection.query(query, values)).rowCount !== 0;
  const isIntended = () =>
    exists(
      `select from external_writes where run_id = $1 and step = $2 and state = 'sending'`,
      bait.run,
      bait.step.name,
    );
  return {
    isHolding: () =>
      exists(
        'select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))',
      ),
    async open() {
      await connection.query('rollback');
      const hasIntent = await waitFor(isIntended, { withinMs: SECOND, everyMs: 10 }).finally(() => {
        connection.release();
      });
      return hasIntent && writesAbout(sim, seen, bait).length === 0;
    },
  };
}

function writesAbout(
  sim: Scene['sim'],
  from: number,
  { collection, reference }: Pick<Bait, 'collection' | 'reference'>,
) {
  return sim.records.requests
    .slice(from)
    .filter(
      (each) => each.collection === collection && JSON.stringify(each.body).includes(reference),
    );
}
