import {
  NodeConnectionTypes,
  type IExecuteFunctions,
  type ILoadOptionsFunctions,
  type INodeExecutionData,
  type INodeType,
  type INodeTypeDescription,
} from 'n8n-workflow';

import { listSteps } from '../shared/catalogue';
import { stepOptions, stepProperty } from '../shared/properties';
import { askPerson } from './ask-person';

export class RequestSignOff implements INodeType {
  description: INodeTypeDescription = {
    displayName: 'Request Sign-off',
    name: 'requestSignOff',
    icon: { light: 'file:sign-off.svg', dark: 'file:sign-off.dark.svg' },
    group: ['transform'],
    version: 1,
    subtitle: '={{ $parameter.step }}',
    description: "Put a model's answer before a person in Relay",
    defaults: { name: 'Request Sign-off' },
    usableAsTool: undefined,
    inputs: [NodeConnectionTypes.Main],
    outputs: [
      { type: NodeConnectionTypes.Main, displayName: 'Cleared' },
      { type: NodeConnectionTypes.Main, displayName: 'Rejected' },
      { type: NodeConnectionTypes.Main, displayName: 'Pending' },
    ],
    credentials: [{ name: 'relayBackendApi', required: true }],
    properties: [
      {
        displayName:
          'This node does not wait. An undecided item leaves by Pending, and Relay Trigger continues its run once a person has decided.',
        name: 'notice',
        type: 'notice',
        default: '',
      },
      stepProperty,
      stepOptions(),
    ],
  };

  methods = {
    listSearch: {
      async searchSteps(this: ILoadOptionsFunctions, filter?: string) {
        return await listSteps(this, ({ kind }) => kind === 'signoff', filter);
      },
    },
  };

  async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
    return await askPerson(this);
  }
}
