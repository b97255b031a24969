export interface ModelTraits {
  /** The shortest prefix that is cached, in tokens. */
  cacheMinimum: number;
  contextWindow: number;
  maxOutput: number;
  thinking: 'manual' | 'default' | 'always';
  /** Models before 4.6 take a prefill, but neither `inference_geo` nor an effort. */
  before46: boolean;
}

const current = { contextWindow: 1_000_000, maxOutput: 128_000, before46: false };

const haiku45: ModelTraits = {
  cacheMinimum: 4096,
  contextWindow: 200_000,
  maxOutput: 64_000,
  thinking: 'manual',
  before46: true,
};

// Opus and Sonnet 5.5 and 5.6 are assumed to keep the cache minimum of their version 5.
export const models = new Map<string, ModelTraits>([
  ['claude-opus-5', { ...current, cacheMinimum: 512, thinking: 'default' }],
  ['claude-opus-5-5', { ...current, cacheMinimum: 512, thinking: 'always' }],
  ['claude-opus-5-6', { ...current, cacheMinimum: 512, thinking: 'always' }],
  ['claude-sonnet-5', { ...current, cacheMinimum: 1024, thinking: 'default' }],
  ['claude-sonnet-5-5', { ...current, cacheMinimum: 1024, thinking: 'default' }],
  ['claude-sonnet-5-6', { ...current, cacheMinimum: 1024, thinking: 'always' }],
  ['claude-haiku-5-5', { ...current, cacheMinimum: 512, thinking: 'default' }],
  ['claude-haiku-4-5', haiku45],
  ['claude-haiku-4-5-20251001', haiku45],
]);
