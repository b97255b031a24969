import Big from 'big.js';
import { z } from 'zod';
import { PRICES, REGIONAL_FACTOR } from './prices.ts';

/** Each token is in exactly one count: `inputTokens` leaves out what was cached. */
export const tokensSchema = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWrite5mTokens: z.number(),
  cacheWrite1hTokens: z.number(),
});
export type Tokens = z.infer<typeof tokensSchema>;

export function pricedModels(): string[] {
  return [...PRICES.keys()];
}

export function promptTokensOf(tokens: Tokens): number {
  const cached = tokens.cacheReadTokens + tokens.cacheWrite5mTokens + tokens.cacheWrite1hTokens;
  return tokens.inputTokens + cached;
}

/** The exact cost in US dollars. `apply` refuses a model with no price. */
export function priceCall(model: string, tokens: Tokens, region: string | null): string {
  const price = PRICES.get(model);
  if (!price) throw new Error('A model with no price was called.');
  const { longPrompt } = price;
  return Big(price.input)
    .times(tokens.inputTokens)
    .plus(Big(price.output).times(tokens.outputTokens))
    .plus(Big(price.cacheRead).times(tokens.cacheReadTokens))
    .plus(Big(price.cacheWrite5m).times(tokens.cacheWrite5mTokens))
    .plus(Big(price.cacheWrite1h).times(tokens.cacheWrite1hTokens))
    .times(region === 'us' || region === 'eu' ? REGIONAL_FACTOR : 1)
    .times(longPrompt && promptTokensOf(tokens) > longPrompt.above ? longPrompt.factor : 1)
    .times('1e-6')
    .toFixed();
}

/** The cost at rates that a policy states, in US dollars per million tokens. */
export function priceAtRates(rates: { input: number; output: number }, tokens: Tokens): string {
  return Big(rates.input)
    .times(promptTokensOf(tokens))
    .plus(Big(rates.output).times(tokens.outputTokens))
    .times('1e-6')
    .toFixed();
}

export function sumOfCosts(costs: string[]): string {
  return costs.reduce((sum, cost) => sum.plus(cost), Big(0)).toFixed();
}
