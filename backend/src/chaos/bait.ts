import type { Step } from '../clients/index.ts';
import { searchRuns } from '../ledger/index.ts';
import { MINUTE } from '../support/index.ts';
import type { Canvas } from './canvas.ts';
import type { Aim, Moment } from './plan.ts';
import type { Scene } from './scene.ts';
import type { Traffic } from './traffic.ts';

const PATIENCE = { withinMs: MINUTE, everyMs: 200 };

/** A run that has been brought to just before a step, and that no other execution will touch. */
export interface Bait {
  moment: Moment;
  canvas: Canvas;
  collection: string;
  reference: string;
  run: string;
  step: Step;
}

export interface Tackle {
  scene: Scene;
  traffic: Traffic;
  canvases: Canvas[];
}

/** Undefined if the run could not be brought that far. It is then judged like any other. */
export async function prepareBait(
  { scene, traffic, canvases }: Tackle,
  { moment, lane }: Aim,
): Promise<Bait | undefined> {
  const collection = scene.collections[lane] ?? '';
  const canvas = canvases.find(({ firm }) => firm.day.collections.includes(collection));
  const step = canvas?.steps.find((each) =>
    moment === 'in_model_call'
      ? each.kind === 'ai'
      : each.kind === 'write' && each.target === collection,
  );
  if (!canvas || !step) return undefined;

  const { item, mail } = traffic.newPlainItem(canvas.firm);
  const { reference } = item;
  const run = await scene.waitFor(async () => {
    if (mail) return (await canvas.takeMail([mail]))[0];
    scene.inBackground(canvas.execute(await canvas.takeDocuments()));
    // A document's key is opaque, so its run is found as a person would find it.
    return (await searchRuns(scene.relay.database, [canvas.firm.client], reference))[0]?.id;
  }, PATIENCE);
  if (!run) return undefined;

  canvas.reserved.add(run);
  for (const earlier of canvas.steps.slice(0, canvas.steps.indexOf(step))) {
    if (await scene.waitFor(async () => (await canvas.ask(earlier, [run]))[0], PATIENCE)) continue;
    canvas.reserved.delete(run);
    return undefined;
  }
  return { moment, canvas, collection, reference, run, step };
}
