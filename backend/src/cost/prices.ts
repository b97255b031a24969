/** US dollars per million tokens, as decimal text so that no float ever holds money. */
export interface Price {
  input: string;
  output: string;
  cacheWrite5m: string;
  cacheWrite1h: string;
  cacheRead: string;
  /** Every kind of token costs more when the prompt is longer than this. */
  longPrompt?: { above: number; factor: string };
}

function price(...[input, output, cacheWrite5m, cacheWrite1h, cacheRead]: Rates): Price {
  return { input, output, cacheWrite5m, cacheWrite1h, cacheRead };
}
type Rates = [input: string, output: string, write5m: string, write1h: string, read: string];

/** List prices of 2 January 2027. A call is priced when it is made, so a change rewrites nothing. */
export const PRICES = new Map<string, Price>([
  ['claude-opus-5', price('5', '25', '6.25', '10', '0.50')],
  ['claude-opus-5-5', price('4', '20', '5', '8', '0.20')],
  ['claude-opus-5-6', price('4', '20', '5', '8', '0.20')],
  ['claude-sonnet-5', price('2', '10', '2.50', '4', '0.20')],
  ['claude-sonnet-5-5', price('2', '10', '2.50', '4', '0.10')],
  ['claude-sonnet-5-6', price('2', '10', '2.50', '4', '0.10')],
  ['claude-haiku-4-5', price('1', '5', '1.25', '2', '0.10')],
  [
    'claude-haiku-5-5',
    {
      ...price('0.10', '0.50', '0.125', '0.20', '0.01'),
      longPrompt: { above: 100_000, factor: '5' },
    },
  ],
]);

/** Inference that is kept to the US, or on Bedrock to the EU, costs a tenth more. */
export const REGIONAL_FACTOR = '1.1';
