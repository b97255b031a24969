import { afterAll, afterEach, beforeAll } from 'vitest';
import { newReference } from './examples.ts';
import { startRelay } from './relay.ts';

/** One backend for the file. Its properties are there once the tests start. */
export function useRelay(options) {
  const relay = {};
  beforeAll(async () => {
    Object.assign(relay, await startRelay(options));
  });
  afterEach(() => {
    relay.sim.model.reset();
    relay.sim.records.reset();
  });
  afterAll(() => relay.stop?.());
  return relay;
}

/** A new run of an example client, with its first three steps at hand. */
export async function startRun(relay, example, { mode = 'live', extra } = {}) {
  const reference = newReference();
  const api = relay.api(example);
  const item = example.item(reference, extra);
  const { run: id } = (await api.intake(item, mode)).relay;
  const run = {
    id,
    reference,
    item,
    ai: () => api.ai(example.ai, id),
    signOff: () => api.signOff(example.signOff, id),
    write: () => api.write(example.write, id),
    modelCalls: () => relay.sim.model.callsWith(reference),
    records: () =>
      relay.sim.records
        .list(example.collection)
        .filter(({ body }) => JSON.stringify(body).includes(reference)),
    row: async () => (await relay.sql('select * from runs where id = $1', [id]))[0],
    calls: () =>
      relay.sql('select * from ai_calls where run_id = $1 order by started_at, attempt', [id]),
    /** Makes the model unsure, and takes the run as far as the review queue. */
    async queue() {
      relay.sim.model.script(reference, { kind: 'answer', value: { confidence: 'low' } });
      await run.ai();
      await run.signOff();
      return run;
    },
    /** Takes the run as far as its write, with a person's approval where that is needed. */
    async clear() {
      await run.ai();
      if ((await run.signOff()).outcome === 'pending') await relay.decide(example.slug, id);
      return run;
    },
  };
  return run;
}
