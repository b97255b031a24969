import type { IncomingHttpHeaders } from 'node:http';
import { invalidRequest, type ApiError } from './api-error.ts';
import { schemaProblem } from './check-schema.ts';
import { models, type ModelTraits } from './models.ts';
import { promptBlocks, requestSchema, type MessagesRequest } from './request.ts';
import { countPromptTokens } from './usage.ts';

const CURRENT_VERSION = '2026-10-21';
const VERSIONS = ['2023-06-01', CURRENT_VERSION];
const MAX_BREAKPOINTS = 4;

export type CheckedRequest =
  | { request: MessagesRequest; traits: ModelTraits; error?: undefined }
  | { request?: MessagesRequest; error: ApiError };

function headerError(headers: IncomingHttpHeaders, token: string): ApiError | undefined {
  if (headers.authorization !== `Bearer ${token}` && headers['x-api-key'] !== token) {
    return { status: 401, message: "Invalid API key. Send the simulator's token." };
  }
  if (!VERSIONS.some((version) => version === headers['anthropic-version'])) {
    return invalidRequest(`anthropic-version: header must be one of ${VERSIONS.join(', ')}`);
  }
  return undefined;
}

function brokenRule(request: MessagesRequest, traits: ModelTraits, version: unknown) {
  const { effort, format } = request.output_config ?? {};
  const samples = (request.temperature ?? request.top_p ?? request.top_k) !== undefined;
  const prefilled = request.messages.at(-1)?.role === 'assistant';
  const mustThink = traits.thinking === 'always' || effort === 'xhigh' || effort === 'max';
  const breakpoints = [request, ...promptBlocks(request)].filter((each) => each.cache_control);

  const rules: [broken: unknown, message: string][] = [
    [samples && version === CURRENT_VERSION, 'temperature, top_p and top_k are not supported.'],
    [
      prefilled && (format || !traits.before46),
      'messages: prefill is not supported. End with a user message.',
    ],
    [request.messages.some((m) => m.content.length === 0), 'messages: content must not be empty.'],
    [request.inference_geo && traits.before46, 'inference_geo: not supported by this model.'],
    [effort && traits.before46, 'output_config.effort: not supported by this model.'],
    [
      request.thinking?.type === 'disabled' && mustThink,
      'thinking: cannot be disabled for this model and effort.',
    ],
    [
      request.max_tokens > traits.maxOutput,
      `max_tokens: at most ${traits.maxOutput} for this model.`,
    ],
    [request.max_tokens === 0 && format, 'max_tokens: must be above 0 with an output format.'],
    [
      breakpoints.length > MAX_BREAKPOINTS,
      `cache_control: at most ${MAX_BREAKPOINTS} breakpoints.`,
    ],
    [
      countPromptTokens(request) > traits.contextWindow,
      `prompt is too long: the maximum is ${traits.contextWindow} tokens.`,
    ],
  ];
  const problem = format && schemaProblem(format.schema);
  return problem
    ? `output_config.format.schema: ${problem}`
    : rules.find(([broken]) => broken)?.[1];
}

/** Refuses what the Messages API refuses. */
export function checkRequest(
  headers: IncomingHttpHeaders,
  body: unknown,
  token: string,
): CheckedRequest {
  const parsed = requestSchema.safeParse(body);
  const error = headerError(headers, token);
  if (error) return { request: parsed.data, error };
  if (!parsed.success) {
    const issues = parsed.error.issues.map(
      (issue) => `${issue.path.join('.') || 'body'}: ${issue.message}`,
    );
    return { error: invalidRequest(issues.join('; ')) };
  }

  const request = parsed.data;
  const traits = models.get(request.model);
  if (!traits) return { request, error: { status: 404, message: `model: ${request.model}` } };
  const broken = brokenRule(request, traits, headers['anthropic-version']);
  return broken ? { request, error: invalidRequest(broken) } : { request, traits };
}
