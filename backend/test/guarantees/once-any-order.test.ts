import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';

const relay = useRelay();
const request = fc.constantFrom('ai', 'signOff', 'write');
const rounds = fc.array(fc.array(request, { minLength: 1, maxLength: 4 }), { maxLength: 4 });

test.for(EXAMPLES)(
  '$slug: however a canvas is wired, one answer, and a write only if cleared',
  async (example) => {
    const verdict = fc.constantFrom('sure', 'approved', 'rejected');
    const property = fc.asyncProperty(rounds, rounds, verdict, async (before, after, verdict) => {
      const run = await startRun(relay, example);
      relay.sim.records.ignoreKeys(example.collection);
      const confidence = verdict === 'sure' ? 'high' : 'low';
      relay.sim.model.script(run.reference, { kind: 'answer', value: { confidence } });
      const play = async (list) => {
        for (const round of list) await Promise.all(round.map((name) => run[name]()));
      };

      await play([...before, ['ai'], ['signOff']]);
      if (example.alwaysSigned || verdict !== 'sure') {
        await run.write();
        expect(run.records()).toEqual([]);
        await relay.decide(example.slug, run.id, verdict === 'rejected' ? null : {});
      }
      await play([...after, ['write']]);
      expect(run.modelCalls()).toHaveLength(1);
      expect(run.records()).toHaveLength(verdict === 'rejected' ? 0 : 1);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  },
);
