import { type Client, type Field, type Step, labelFor } from '../clients/index.ts';
import { API_VERSION, catalogueResponse, identityResponse } from './contract.ts';
import { type Api, type RouteParts, described } from './route.ts';

export function catalogueRoutes(api: Api, { engine, auth }: RouteParts): void {
  const onRequest = auth.requires();

  api.get(
    '/v1/me',
    { onRequest, schema: described('Say whose key this is', identityResponse) },
    (request) => {
      const { client, scopes } = auth.callerOf(request);
      const { slug, policy } = client;
      return { apiVersion: API_VERSION, client: { slug, name: policy.name }, scopes };
    },
  );

  api.get(
    '/v1/processes',
    { onRequest, schema: described('List processes and steps', catalogueResponse) },
    async (request) => {
      const { client } = auth.callerOf(request);
      // The editor builds on drafts.
      const ids = client.processes.flatMap(({ versionIds }) => versionIds.test ?? []);
      const versions = await Promise.all(ids.map(engine.directory.version));
      return {
        processes: versions.map(({ name, title, input, steps }) => ({
          name,
          title,
          input: input.list.map(describeField),
          steps: [...steps.values()]
            .filter((step) => step.kind !== 'ai' || !step.isSecondOpinion)
            .map((step) => describeStep(client, step)),
        })),
      };
    },
  );
}

function optionsOf(field: Field | undefined) {
  if (field?.type !== 'choice') return undefined;
  return Object.keys(field.options).map((name) => ({ name, label: labelFor(name) }));
}

function describeField(field: Field) {
  const { name, label, type, optional } = field;
  return { name, label, type, required: !optional, options: optionsOf(field) };
}

const DELIVERIES = { http: 'send', canvas: 'claim' } as const;

function describeStep({ policy }: Client, step: Step) {
  const target = step.kind === 'write' ? policy.targets[step.target] : undefined;
  return {
    name: step.name,
    title: step.title,
    kind: step.kind,
    fields: step.fields.list.map(describeField),
    categories: step.kind === 'ai' ? optionsOf(step.category) : undefined,
    delivery: target && DELIVERIES[target.kind],
  };
}
