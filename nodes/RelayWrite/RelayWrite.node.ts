import {
  NodeConnectionTypes,
  type IExecuteFunctions,
  type ILoadOptionsFunctions,
  type INodeExecutionData,
  type INodeType,
  type INodeTypeDescription,
} from 'n8n-workflow';

import { listSteps, stepFields } from '../shared/catalogue';
import { readDraftParameter } from '../shared/parameters';
import { fieldsProperty, stepOptions, stepProperty } from '../shared/properties';
import { OPERATION, write } from './write';

const OUTPUTS = `={{
  [$parameter.operation === 'claim' ? 'Go' : 'Written', 'Already written', 'Held', 'Skipped']
    .map(displayName => ({ type: 'main', displayName }))
}}`;

export class RelayWrite implements INodeType {
  description: INodeTypeDescription = {
    displayName: 'Relay Write',
    name: 'relayWrite',
    icon: { light: 'file:write.svg', dark: 'file:write.dark.svg' },
    group: ['output'],
    version: 1,
    subtitle: '={{ $parameter.operation + ": " + $parameter.step }}',
    description: 'Write to another system once, from recorded results',
    defaults: { name: 'Relay Write' },
    usableAsTool: undefined,
    inputs: [NodeConnectionTypes.Main],
    outputs: OUTPUTS,
    credentials: [{ name: 'relayBackendApi', required: true }],
    properties: [
      {
        displayName: 'Operation',
        name: 'operation',
        type: 'options',
        default: 'send',
        noDataExpression: true,
        options: [
          {
            name: 'Send',
            value: 'send',
            description: 'Relay sends the write to its target',
            action: 'Send a write',
          },
          {
            name: 'Claim',
            value: 'claim',
            description: 'Get the body, and the sole right to write it with another node',
            action: 'Claim a write',
          },
          {
            name: 'Confirm',
            value: 'confirm',
            description: 'Tell Relay that a claimed write has happened',
            action: 'Confirm a write',
          },
        ],
      },
      {
        displayName:
          'Connect Go to the node that writes, then to a Relay Write that confirms. Leave Retry On Fail off on the node that writes: a retry there can write twice.',
        name: 'notice',
        type: 'notice',
        default: '',
        displayOptions: { show: { operation: ['claim'] } },
      },
      { ...stepProperty, typeOptions: { loadOptionsDependsOn: ['operation'] } },
      { ...fieldsProperty('step'), displayOptions: { hide: { operation: ['confirm'] } } },
      {
        displayName: 'Target ID',
        name: 'targetId',
        type: 'string',
        default: '',
        hint: 'The ID that the other system gave to what was written, if it gave one',
        displayOptions: { show: { operation: ['confirm'] } },
      },
      stepOptions({
        displayName: 'Claim Token',
        name: 'claimToken',
        type: 'string',
        typeOptions: { password: true },
        default: '',
        description:
          'The token from "relay.claim". Needed only when the item cannot be traced to its Claim.',
        displayOptions: { show: { '/operation': ['confirm'] } },
      }),
    ],
  };

  methods = {
    listSearch: {
      async searchSteps(this: ILoadOptionsFunctions, filter?: string) {
        const wanted =
          (readDraftParameter(this, OPERATION) ?? 'send') === 'send' ? 'send' : 'claim';
        return await listSteps(this, ({ delivery }) => delivery === wanted, filter);
      },
    },
    resourceMapping: { stepFields },
  };

  async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
    return await write(this);
  }
}
