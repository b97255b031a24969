import { Anthropic } from '@anthropic-ai/sdk';
import type { ProviderOf } from '../clients/index.ts';
import { messagesRequest, postMessages, sdkOptions } from './messages-api.ts';
import { readMessage } from './read-message.ts';
import type { SecretOf, Transport } from './transport.ts';

export function claudeApi(
  { url, secret, region }: ProviderOf<'anthropic'>,
  secretOf: SecretOf,
  timeoutMs: number,
): Transport {
  const sdk = new Anthropic({ ...sdkOptions(timeoutMs), baseURL: url, apiKey: secretOf(secret) });
  const pinnedTo = region === 'us' ? region : undefined;

  return (question) => {
    const { step } = question;
    const { body, fixed } = messagesRequest(question, step.model);
    if (region) body.inference_geo = region;
    async function send(signal: AbortSignal) {
      const reply = await postMessages(sdk, body, signal);
      const requestId = reply.headers.get('request-id');
      return readMessage(reply.body, { step, requestId, pinnedTo });
    }
    return { body, fixed, send };
  };
}
