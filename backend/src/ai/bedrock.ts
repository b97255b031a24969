import type { AnthropicBedrock } from '@anthropic-ai/bedrock-sdk';
import type { ProviderOf } from '../clients/index.ts';
import { messagesRequest, postMessages, sdkOptions } from './messages-api.ts';
import { readMessage } from './read-message.ts';
import type { SecretOf, Transport } from './transport.ts';

export function bedrock(
  provider: ProviderOf<'bedrock'>,
  secretOf: SecretOf,
  timeoutMs: number,
): Transport {
  const { region, url = `https://bedrock-runtime.${region}.amazonaws.com` } = provider;
  // Neither is ever empty: without them the SDK would search the machine and its metadata service.
  const secret = secretOf(provider.secret);
  const keyId = provider.access_key_id && secretOf(provider.access_key_id);
  let sdk: Promise<AnthropicBedrock> | undefined;

  // The SDK brings much of AWS's with it, which most installations never need.
  async function loadSdk(): Promise<AnthropicBedrock> {
    const { AnthropicBedrock: Sdk } = await import('@anthropic-ai/bedrock-sdk');
    const options = { ...sdkOptions(timeoutMs), awsRegion: region, baseURL: url };
    // Only a null key stops it from preferring AWS_BEARER_TOKEN_BEDROCK.
    return keyId
      ? new Sdk({ ...options, apiKey: null, awsAccessKey: keyId, awsSecretKey: secret })
      : new Sdk({ ...options, apiKey: secret });
  }

  return (question) => {
    const { step } = question;
    // The inference profile is not a setting, so that it cannot disagree with the region.
    const { body, fixed } = messagesRequest(question, `eu.anthropic.${step.model}`);
    async function send(signal: AbortSignal) {
      const reply = await postMessages(await (sdk ??= loadSdk()), body, signal);
      const requestId = reply.headers.get('x-amzn-requestid');
      return readMessage(reply.body, { step, requestId, pinnedTo: 'eu' });
    }
    return { body, fixed, send };
  };
}
