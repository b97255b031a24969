import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { type Dialect, type HostRequest, MAX_REQUEST_BYTES, forward } from './forward.ts';

const turn = (role: string) => z.strictObject({ role: z.literal(role), content: z.string() });

const chatSchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int(),
  messages: z.tuple([turn('system'), turn('user')]),
  response_format: z.strictObject({
    type: z.literal('json_schema'),
    json_schema: z.strictObject({ name: z.string(), strict: z.boolean(), schema: z.unknown() }),
  }),
});

const FINISH_REASONS: Record<string, string> = {
  end_turn: 'stop',
  max_tokens: 'length',
  refusal: 'content_filter',
};

const error: Dialect['error'] = (message, code) => ({ error: { code, message } });

function completionBy(model: string): Dialect['answer'] {
  return ({ id, content, stop_reason: stop, usage }) => {
    const message = { role: 'assistant', content: content.map(({ text }) => text).join('') };
    const cached = usage.cache_read_input_tokens ?? 0;
    return {
      id: id.replace('msg_', 'chatcmpl-'),
      object: 'chat.completion',
      model,
      choices: [{ index: 0, message, finish_reason: FINISH_REASONS[stop] ?? stop }],
      usage: {
        prompt_tokens: usage.input_tokens + cached,
        completion_tokens: usage.output_tokens,
        prompt_tokens_details: { cached_tokens: cached },
      },
    };
  };
}

/** Serves chat completions under `/local/v1`, for a model of any name. A key is optional. */
export function serveLocalModel(app: FastifyInstance, token: string): readonly HostRequest[] {
  const requests: HostRequest[] = [];
  app.post('/local/v1/chat/completions', { bodyLimit: MAX_REQUEST_BYTES }, (request, reply) => {
    const { url, headers, body } = request;
    requests.push({ url, headers, body });
    if (headers.authorization && headers.authorization !== `Bearer ${token}`) {
      return reply.code(401).send(error('Invalid API key.', 401));
    }
    const { data: chat, error: fault } = chatSchema.safeParse(body);
    if (!chat) return reply.code(400).send(error(z.prettifyError(fault), 400));
    const [system, user] = chat.messages;
    const { schema } = chat.response_format.json_schema;
    // The data is one line of JSON. What follows it on a retry is not part of the question.
    const blocks = user.content.split('\n\n').map((text) => ({ type: 'text', text }));
    const question = {
      model: 'claude-opus-5',
      max_tokens: chat.max_tokens,
      system: system.content,
      messages: [{ role: 'user', content: blocks }],
      output_config: { format: { type: 'json_schema', schema } },
    };
    return forward(reply, token, question, { answer: completionBy(chat.model), error });
  });
  return requests;
}
