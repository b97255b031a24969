import { digest } from '../support/random.ts';
import { promptBlocks, type MessagesRequest } from './request.ts';

export const CHARACTERS_PER_TOKEN = 4;
const LIFETIME_MS = { '5m': 300_000, '1h': 3_600_000 };

export interface InputUsage {
  /** Excludes what was read from or written to the cache. */
  input_tokens: number;
  cache_creation_input_tokens: number | null;
  cache_read_input_tokens: number | null;
  cache_creation: { ephemeral_5m_input_tokens: number; ephemeral_1h_input_tokens: number } | null;
}

export interface Usage extends InputUsage {
  /** Includes thinking. */
  output_tokens: number;
  output_tokens_details: { thinking_tokens: number } | null;
  server_tool_use: null;
  service_tier: string | null;
  speed: string | null;
  inference_geo: string | null;
}

export function countTokens(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

function countSchemaTokens(request: MessagesRequest): number {
  const schema = request.output_config?.format?.schema;
  return schema ? countTokens(JSON.stringify(schema)) : 0;
}

export function countPromptTokens(request: MessagesRequest): number {
  const blocks = promptBlocks(request);
  return blocks.reduce((sum, block) => sum + countTokens(block.text), countSchemaTokens(request));
}

/** The prompt up to the end of each block, as far as the last breakpoint. */
function cacheablePrefixes(request: MessagesRequest, minimum: number) {
  let key = digest(request.model, request.output_config);
  let tokens = countSchemaTokens(request);
  const prefixes = promptBlocks(request)
    .map((block, index, blocks) => {
      key = digest(key, block.text);
      tokens += countTokens(block.text);
      const automatic = index === blocks.length - 1 ? request.cache_control : undefined;
      const breakpoint = block.cache_control ?? automatic;
      return { key, tokens, ttl: breakpoint ? (breakpoint.ttl ?? '5m') : undefined };
    })
    .filter((prefix) => prefix.tokens >= minimum);
  return prefixes.slice(0, prefixes.findLastIndex((prefix) => prefix.ttl) + 1);
}

export function createPromptCache() {
  const expiries = new Map<string, number>();

  /** Call `store` as the response starts: until then, a concurrent request pays to write too. */
  return function meter(request: MessagesRequest, minimum: number) {
    const prefixes = cacheablePrefixes(request, minimum);
    const read = prefixes.findLast(({ key }) => (expiries.get(key) ?? 0) > Date.now())?.tokens ?? 0;
    const written = { '5m': 0, '1h': 0 };
    let cached = read;
    for (const { tokens, ttl } of prefixes) {
      if (!ttl || tokens <= cached) continue;
      written[ttl] += tokens - cached;
      cached = tokens;
    }

    const input: InputUsage = {
      input_tokens: countPromptTokens(request) - cached,
      cache_creation_input_tokens: cached - read,
      cache_read_input_tokens: read,
      cache_creation: {
        ephemeral_5m_input_tokens: written['5m'],
        ephemeral_1h_input_tokens: written['1h'],
      },
    };
    function store(): void {
      for (const { key, ttl } of prefixes)
        if (ttl) expiries.set(key, Date.now() + LIFETIME_MS[ttl]);
    }
    return { input, store };
  };
}

/** Replaces the figures with those given. Counts left out are zero, so that the total is exact. */
export function exactUsage(measured: Usage, figures: Partial<Usage>): Usage {
  return {
    ...measured,
    input_tokens: 0,
    output_tokens: 0,
    output_tokens_details: null,
    cache_read_input_tokens: 0,
    cache_creation_input_tokens: 0,
    cache_creation: {
      ephemeral_5m_input_tokens: figures.cache_creation_input_tokens ?? 0,
      ephemeral_1h_input_tokens: 0,
    },
    ...figures,
  };
}
