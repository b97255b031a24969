import { createHmac, hash, randomUUID } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type Dialect, type HostRequest, MAX_REQUEST_BYTES, forward } from './forward.ts';

const SIGNED = /^AWS4-HMAC-SHA256 Credential=([^/]+)\/(\S+), SignedHeaders=(\S+), Signature=(\w+)$/;

const invocation = z.looseObject({
  anthropic_version: z.string(),
  model: z.never().optional(),
  inference_geo: z.never().optional(),
});

const dialect: Dialect = {
  answer({ usage, ...message }) {
    // Bedrock names no region, unless a script has the model name one.
    const region = usage.inference_geo === 'global' ? undefined : usage.inference_geo;
    return { ...message, usage: { ...usage, inference_geo: region } };
  },
  error: (message) => ({ message }),
};

/** Signature Version 4, where the token is both the access key's id and its secret. */
function isSigned({ headers, url, body }: FastifyRequest, token: string, region: string): boolean {
  const [, keyId, scope = '', names = '', signature] =
    SIGNED.exec(headers.authorization ?? '') ?? [];
  const signedHeaders = names.split(';').map((name) => `${name}:${String(headers[name])}\n`);
  const path = url.split('/').map(encodeURIComponent).join('/');
  const payload = hash('sha256', JSON.stringify(body));
  const canonical = ['POST', path, '', signedHeaders.join(''), names, payload].join('\n');
  const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, hash('sha256', canonical)];
  const expected = [...scope.split('/'), text.join('\n')].reduce(
    (key, part) => createHmac('sha256', key).update(part).digest(),
    Buffer.from(`AWS4${token}`),
  );
  return (
    keyId === token &&
    scope.endsWith(`/${region}/bedrock/aws4_request`) &&
    signature === expected.toString('hex')
  );
}

/** Serves InvokeModel under `/bedrock/REGION`, for the inference profiles that a region offers. */
export function serveBedrock(app: FastifyInstance, token: string): readonly HostRequest[] {
  const requests: HostRequest[] = [];
  app.post<{ Params: { region: string; profile: string } }>(
    '/bedrock/:region/model/:profile/invoke',
    { bodyLimit: MAX_REQUEST_BYTES },
    (request, reply) => {
      const { url, headers, body, params } = request;
      requests.push({ url, headers, body });
      reply.header('x-amzn-requestid', randomUUID());
      if (headers.authorization !== `Bearer ${token}` && !isSigned(request, token, params.region)) {
        return reply.code(403).send({ message: 'The signature or the API key is not valid.' });
      }
      const [area = '', model] = params.profile.split('.anthropic.');
      const question = invocation.safeParse(body).data;
      if (!question || !(area === 'global' || params.region.startsWith(`${area}-`))) {
        return reply.code(400).send({ message: 'The body or the model identifier is not valid.' });
      }
      return forward(reply, token, { ...question, model, anthropic_version: undefined }, dialect);
    },
  );
  return requests;
}
