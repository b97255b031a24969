import {
  NodeConnectionTypes,
  type IHookFunctions,
  type INodeType,
  type INodeTypeDescription,
  type IWebhookFunctions,
  type IWebhookResponseData,
} from 'n8n-workflow';

import { searchProcesses } from '../shared/catalogue';
import { processProperty } from '../shared/properties';
import { receiveEvent } from './receive-event';
import { subscribe, unsubscribe } from './subscription';

export class RelayTrigger implements INodeType {
  description: INodeTypeDescription = {
    displayName: 'Relay Trigger',
    name: 'relayTrigger',
    icon: { light: 'file:trigger.svg', dark: 'file:trigger.dark.svg' },
    group: ['trigger'],
    version: 1,
    subtitle: '={{ $parameter.process }}',
    description: 'Continue a run after a decision, a replay or a stall',
    eventTriggerDescription: 'Waiting for a test run to be decided or replayed in Relay',
    defaults: { name: 'Relay Trigger' },
    inputs: [],
    outputs: [NodeConnectionTypes.Main],
    credentials: [{ name: 'relayBackendApi', required: true }],
    webhooks: [{ name: 'default', httpMethod: 'POST', responseMode: 'onReceived', path: 'relay' }],
    properties: [
      {
        displayName:
          'Connect this to the first step after Relay Intake. Finished steps answer from the record, and the first unfinished one does its work.',
        name: 'notice',
        type: 'notice',
        default: '',
      },
      processProperty,
      {
        displayName: 'Trigger On',
        name: 'events',
        type: 'multiOptions',
        default: ['run.decided', 'run.replayed', 'run.stalled'],
        required: true,
        noDataExpression: true,
        options: [
          {
            name: 'Decision',
            value: 'run.decided',
            description: 'A person approved, changed or rejected an answer',
          },
          {
            name: 'Replay',
            value: 'run.replayed',
            description: 'An operator asked for the run to be tried again',
          },
          {
            name: 'Stall',
            value: 'run.stalled',
            description: 'A step could run and no execution has asked for it',
          },
        ],
      },
    ],
  };

  methods = { listSearch: { searchProcesses } };

  webhookMethods = {
    default: {
      // Subscribing is safe to repeat, and brings the events and the secret up to date.
      checkExists(this: IHookFunctions): Promise<boolean> {
        return Promise.resolve(false);
      },
      async create(this: IHookFunctions): Promise<boolean> {
        await subscribe(this);
        return true;
      },
      async delete(this: IHookFunctions): Promise<boolean> {
        return await unsubscribe(this);
      },
    },
  };

  async webhook(this: IWebhookFunctions): Promise<IWebhookResponseData> {
    return await receiveEvent(this);
  }
}
