import { toRunJson, type RunItem } from '../shared/envelope';
import type { Outputs, Routed } from '../shared/route-items';

const OUTPUT = { work: 0, done: 1, set_aside: 2 };

export const OUTPUTS: Outputs = {
  count: Object.keys(OUTPUT).length,
  forFailures: OUTPUT.set_aside,
  // Unlike the items it leaves beside, this one is not recorded, so its source must send it again.
  describeFailure: (reason) => ({ outcome: 'failed', accepted: false, reason }),
};

export function route(result: RunItem): Routed {
  const { outcome, reason } = result;
  const json = toRunJson(result);
  const relay =
    outcome === 'work' ? json.relay : { ...json.relay, outcome, ...(reason && { reason }) };
  return { output: OUTPUT[outcome], item: { json: { ...json, relay } } };
}
