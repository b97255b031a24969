import type { Output, Question } from './compose-output.ts';
import { countTokens, type InputUsage, type Usage } from './usage.ts';

export function measureUsage(
  { request, traits }: Question,
  input: InputUsage,
  output: Output,
): Usage {
  return {
    ...input,
    output_tokens: output.thinkingTokens + countTokens(output.text),
    output_tokens_details: { thinking_tokens: output.thinkingTokens },
    server_tool_use: null,
    service_tier: 'standard',
    speed: null,
    inference_geo: traits.before46 ? null : (request.inference_geo ?? 'global'),
  };
}

export function messageBody(id: string, model: string, output: Output, usage: Usage) {
  const { text, thinkingTokens, stopReason, refusalCategory: category } = output;
  const thinking = { type: 'thinking', thinking: '', signature: btoa(id) };
  return {
    id,
    type: 'message',
    role: 'assistant',
    model,
    content: [
      ...(thinkingTokens > 0 ? [thinking] : []),
      ...(text === '' ? [] : [{ type: 'text', text, citations: null }]),
    ],
    stop_reason: stopReason,
    stop_sequence: null,
    stop_details: category === undefined ? null : { type: 'refusal', category, explanation: null },
    container: null,
    diagnostics: null,
    usage,
  };
}
