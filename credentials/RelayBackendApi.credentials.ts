import type {
  IAuthenticate,
  Icon,
  ICredentialTestRequest,
  ICredentialType,
  INodeProperties,
} from 'n8n-workflow';
import { z } from 'zod/v3';

const pasted = z.string().trim().catch('');

export class RelayBackendApi implements ICredentialType {
  name = 'relayBackendApi';

  displayName = 'Relay Backend API';

  documentationUrl = 'https://www.npmjs.com/package/n8n-nodes-relay';

  icon: Icon = { light: 'file:relay.svg', dark: 'file:relay.dark.svg' };

  // Keeps the key from HTTP Request nodes, which could send it anywhere.
  restrictToSupportedNodes = true as const;

  properties: INodeProperties[] = [
    {
      displayName: 'Base URL',
      name: 'baseUrl',
      type: 'string',
      default: '',
      required: true,
      placeholder: 'e.g. https://relay.example.com',
      description: 'The address at which n8n reaches the Relay backend',
    },
    {
      displayName: 'API Key',
      name: 'apiKey',
      type: 'string',
      typeOptions: { password: true },
      default: '',
      required: true,
      description: 'A key belongs to one client, and sees only its processes and runs',
    },
  ];

  // A function, because the declarative form evaluates an expression on every request.
  authenticate: IAuthenticate = (credentials, request) =>
    Promise.resolve({
      ...request,
      baseURL: pasted.parse(credentials.baseUrl),
      headers: { ...request.headers, Authorization: `Bearer ${pasted.parse(credentials.apiKey)}` },
    });

  test: ICredentialTestRequest = {
    request: { baseURL: '={{ $credentials.baseUrl }}', url: '/v1/me' },
    rules: [
      {
        type: 'responseSuccessBody',
        properties: {
          key: 'apiVersion',
          value: undefined,
          message: 'Something answers at this base URL, but it is not a Relay backend',
        },
      },
    ],
  };
}
