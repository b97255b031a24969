import type { INodeProperties } from 'n8n-workflow';

import { DEFAULT_RETRY_SECONDS, MAX_RETRY_SECONDS } from './parameters';

const chosenFrom = (searchListMethod: string, example: string): Pick<INodeProperties, 'modes'> => ({
  modes: [
    {
      displayName: 'From List',
      name: 'list',
      type: 'list',
      typeOptions: { searchListMethod, searchable: true },
    },
    { displayName: 'Name', name: 'name', type: 'string', placeholder: `e.g. ${example}` },
  ],
});

export const processProperty: INodeProperties = {
  displayName: 'Process',
  name: 'process',
  type: 'resourceLocator',
  default: { mode: 'list', value: '' },
  required: true,
  noDataExpression: true,
  description: "One of the processes defined for the credential's client",
  ...chosenFrom('searchProcesses', 'inbox'),
};

export const stepProperty: INodeProperties = {
  displayName: 'Step',
  name: 'step',
  type: 'resourceLocator',
  default: { mode: 'list', value: '' },
  required: true,
  noDataExpression: true,
  description: "The process and its step. What the step does is set in the client's definitions.",
  ...chosenFrom('searchSteps', 'inbox/classify'),
};

export const fieldsProperty = (owner: 'process' | 'step'): INodeProperties => ({
  displayName: 'Fields',
  name: 'fields',
  type: 'resourceMapper',
  default: { mappingMode: 'defineBelow', value: null },
  noDataExpression: true,
  typeOptions: {
    loadOptionsDependsOn: [`${owner}.value`],
    resourceMapper: {
      resourceMapperMethod: owner === 'process' ? 'inputFields' : 'stepFields',
      mode: 'add',
      valuesLabel: 'Fields',
      fieldWords: { singular: 'field', plural: 'fields' },
      addAllFields: true,
      supportAutoMap: false,
      hideNoDataError: true,
    },
  },
});

export const retryForOption: INodeProperties = {
  displayName: 'Wait for Backend (Seconds)',
  name: 'retryFor',
  type: 'number',
  default: DEFAULT_RETRY_SECONDS,
  typeOptions: { minValue: 0, maxValue: MAX_RETRY_SECONDS },
  description: 'How many seconds to keep trying while the Relay backend is busy or unreachable',
};

export const stepOptions = (...extra: INodeProperties[]): INodeProperties => ({
  displayName: 'Options',
  name: 'options',
  type: 'collection',
  placeholder: 'Add option',
  default: {},
  options: [
    {
      displayName: 'Allow Live Runs in Editor',
      name: 'allowLiveRuns',
      type: 'boolean',
      default: false,
      description:
        'Whether an execution started from the editor may act on live runs. If off, it acts on test runs only.',
    },
    ...extra,
    {
      displayName: 'Run ID',
      name: 'runId',
      type: 'string',
      default: '',
      description:
        'The run to act on. Needed only when the item has lost its "relay" field and cannot be traced to an earlier Relay node.',
    },
    retryForOption,
  ],
});
