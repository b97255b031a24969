import type { AiStep, Mistake, Provider, ProviderOf } from '../clients/index.ts';
import { pricedModels } from '../cost/index.ts';

// The Messages API counts a nullable field as a union, and allows this many in a schema.
const MAX_OPTIONAL_FIELDS = 16;
const WITHOUT_REGION_OR_EFFORT = ['claude-haiku-4-5'];
/** Models that are offered only where prompts are kept for this many days. */
const REQUIRED_RETENTION = new Map([['claude-opus-5-6', 30]]);

/** Refuses at `apply` what the provider would refuse on every run, or could not honour. */
export function checkModel(step: AiStep, provider: Provider): Generator<Mistake> {
  return provider.kind === 'local' ? checkLocalModel(step, provider) : checkClaude(step, provider);
}

function* checkClaude(
  step: AiStep,
  { region, retention }: ProviderOf<'anthropic' | 'bedrock'>,
): Generator<Mistake> {
  if (!pricedModels().includes(step.model)) {
    const message = `Relay has no price for ${step.model}, so it could not meter it.`;
    yield { path: ['model'], message, remedy: `Use one of: ${pricedModels().join(', ')}.` };
  }
  if (WITHOUT_REGION_OR_EFFORT.includes(step.model) && (region ?? step.effort)) {
    const message = `${step.model} takes neither a region nor an effort.`;
    yield { path: ['model'], message, remedy: 'Choose a later model.' };
  }
  const requiredDays = REQUIRED_RETENTION.get(step.model) ?? 0;
  if (retention && requiredDays > (retention === 'zero' ? 0 : retention.days)) {
    const message = `${step.model} has prompts kept for ${requiredDays} days, which the provider’s retention forbids.`;
    yield { path: ['model'], message, remedy: 'Choose another model.' };
  }
  if (
    step.output.list.filter(({ optional, type }) => optional && type !== 'passage').length >
    MAX_OPTIONAL_FIELDS
  ) {
    const message = `The provider allows ${MAX_OPTIONAL_FIELDS} optional fields in an answer.`;
    yield { path: ['output'], message, remedy: 'Make some required, or split the step.' };
  }
}

function* checkLocalModel(step: AiStep, provider: ProviderOf<'local'>): Generator<Mistake> {
  if (pricedModels().includes(step.model)) {
    const message = `${step.model} does not run on a local server.`;
    yield { path: ['model'], message, remedy: 'Set model to the name that the server uses.' };
  }
  if (step.effort) {
    yield { path: ['effort'], message: 'A local server takes no effort.', remedy: 'Remove it.' };
  }
  if (step.max_tokens >= provider.context_tokens) {
    const message = 'The answer could fill the server’s whole context.';
    yield { path: ['max_tokens'], message, remedy: 'Set max_tokens well below context_tokens.' };
  }
}
