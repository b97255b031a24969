import type { AiStep, Mistake, Provider } from '../clients/index.ts';
import { pricedModels } from '../cost/index.ts';

// The Messages API counts a nullable field as a union, and allows this many in a schema.
const MAX_OPTIONAL_FIELDS = 16;
const WITHOUT_REGION_OR_EFFORT = ['claude-haiku-4-5'];

/** Refuses at `apply` what the provider would refuse on every run. */
export function* checkModel(step: AiStep, provider: Provider): Generator<Mistake> {
  if (!pricedModels().includes(step.model)) {
    const message = `Relay has no price for ${step.model}, so it could not meter it.`;
    yield { path: ['model'], message, remedy: `Use one of: ${pricedModels().join(', ')}.` };
  }
  if (WITHOUT_REGION_OR_EFFORT.includes(step.model) && (provider.region ?? step.effort)) {
    const message = `${step.model} takes neither a region nor an effort.`;
    yield { path: ['model'], message, remedy: 'Choose a later model.' };
  }
  if (step.output.list.filter(({ optional }) => optional).length > MAX_OPTIONAL_FIELDS) {
    const message = `The provider allows ${MAX_OPTIONAL_FIELDS} optional fields in an answer.`;
    yield { path: ['output'], message, remedy: 'Make some required, or split the step.' };
  }
}
