import {
  NodeConnectionTypes,
  type IExecuteFunctions,
  type INodeExecutionData,
  type INodeType,
  type INodeTypeDescription,
} from 'n8n-workflow';

import { inputFields, searchProcesses } from '../shared/catalogue';
import { fieldsProperty, processProperty, retryForOption } from '../shared/properties';
import { takeIn } from './take-in';

const UNLESS_FROM_SOURCE = { hide: { source: ['documents'] } };

export class RelayIntake implements INodeType {
  description: INodeTypeDescription = {
    displayName: 'Relay Intake',
    name: 'relayIntake',
    icon: { light: 'file:intake.svg', dark: 'file:intake.dark.svg' },
    group: ['transform'],
    version: 1,
    subtitle: '={{ $parameter.process }}',
    description: 'Start one run for each piece of work, however often it is delivered',
    defaults: { name: 'Relay Intake' },
    usableAsTool: undefined,
    inputs: [NodeConnectionTypes.Main],
    outputs: [
      { type: NodeConnectionTypes.Main, displayName: 'Work' },
      { type: NodeConnectionTypes.Main, displayName: 'Done' },
      { type: NodeConnectionTypes.Main, displayName: 'Set aside' },
    ],
    credentials: [{ name: 'relayBackendApi', required: true }],
    properties: [
      processProperty,
      {
        displayName: 'Input',
        name: 'source',
        type: 'options',
        default: 'rawMail',
        noDataExpression: true,
        options: [
          {
            name: 'Fields Only',
            value: 'fields',
            description: 'The fields that the process declares, and no mail or file',
          },
          {
            name: 'File',
            value: 'file',
            description: 'A document or a scan in a binary field',
          },
          {
            name: 'Mail Trigger Item',
            value: 'parsedMail',
            description: 'A message that a mail trigger has already parsed, with its attachments',
          },
          {
            name: 'New Documents of a Source',
            value: 'documents',
            description: "Relay fetches them from the client's own store, so they never enter n8n",
          },
          {
            name: 'Raw Mail',
            value: 'rawMail',
            description: 'A whole message in a binary field, as a Webhook node receives it',
          },
        ],
      },
      {
        displayName: 'Input Binary Field',
        name: 'binaryField',
        type: 'string',
        default: 'data',
        required: true,
        hint: 'The name of the input binary field that holds the message or file',
        displayOptions: { show: { source: ['rawMail', 'file'] } },
      },
      {
        displayName: 'Key',
        name: 'key',
        type: 'string',
        default: '',
        placeholder: 'e.g. {{ $json.orderNumber }}',
        hint: 'The same on every delivery of one piece of work. Leave empty for a mail, which has its own, or to know a file by its content.',
        displayOptions: UNLESS_FROM_SOURCE,
      },
      { ...fieldsProperty('process'), displayOptions: UNLESS_FROM_SOURCE },
      {
        displayName: 'Options',
        name: 'options',
        type: 'collection',
        placeholder: 'Add option',
        default: {},
        options: [
          {
            displayName: 'File Input Name',
            name: 'fileInput',
            type: 'string',
            default: 'file',
            description: "What the process's definition calls its file input",
            displayOptions: { show: { '/source': ['file'] } },
          },
          {
            displayName: 'Mail Input Name',
            name: 'mailInput',
            type: 'string',
            default: 'mail',
            description: "What the process's definition calls its mail input",
            displayOptions: { show: { '/source': ['rawMail', 'parsedMail'] } },
          },
          {
            displayName: 'Other Files',
            name: 'otherFiles',
            type: 'string',
            default: '',
            placeholder: 'e.g. cv, cover_letter',
            description:
              'More file inputs of the process, each taken from the binary field of the same name',
            displayOptions: { hide: { '/source': ['documents'] } },
          },
          {
            displayName: 'Run Mode',
            name: 'runMode',
            type: 'options',
            default: 'auto',
            description: 'A test run shows its writes without sending them, and notifies nobody',
            options: [
              { name: 'Test in Editor, Otherwise Live', value: 'auto' },
              { name: 'Always Live', value: 'live' },
              { name: 'Always Test', value: 'test' },
            ],
          },
          retryForOption,
        ],
      },
    ],
  };

  methods = { listSearch: { searchProcesses }, resourceMapping: { inputFields } };

  async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
    return await takeIn(this);
  }
}
