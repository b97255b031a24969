import {
  NodeConnectionTypes,
  type IExecuteFunctions,
  type ILoadOptionsFunctions,
  type INodeExecutionData,
  type INodePropertyOptions,
  type INodeType,
  type INodeTypeDescription,
} from 'n8n-workflow';

import { listSteps, loadChosenStep, stepFields } from '../shared/catalogue';
import { fieldsProperty, stepOptions, stepProperty } from '../shared/properties';
import { askModel } from './ask-model';

// Wires bind by position, so the fixed outputs come first and never move.
const OUTPUTS = `={{
  (categories => [categories.length ? 'Any other' : 'Usable', 'Needs person', 'Invalid', 'Skipped']
    .concat(categories.map(name => name.charAt(0).toUpperCase() + name.slice(1).split('_').join(' ')))
    .map(displayName => ({ type: 'main', displayName }))
  )($parameter.routeByCategory ? $parameter.categories || [] : [])
}}`;

export class RelayAiStep implements INodeType {
  description: INodeTypeDescription = {
    displayName: 'Relay AI Step',
    name: 'relayAiStep',
    icon: { light: 'file:ai-step.svg', dark: 'file:ai-step.dark.svg' },
    group: ['transform'],
    version: 1,
    subtitle: '={{ $parameter.step }}',
    description: 'Get one validated, recorded answer from a model',
    defaults: { name: 'Relay AI Step' },
    usableAsTool: undefined,
    inputs: [NodeConnectionTypes.Main],
    outputs: OUTPUTS,
    credentials: [{ name: 'relayBackendApi', required: true }],
    properties: [
      stepProperty,
      fieldsProperty('step'),
      {
        displayName: 'One Output per Category',
        name: 'routeByCategory',
        type: 'boolean',
        default: false,
        noDataExpression: true,
        description: 'Whether a usable answer leaves by an output named after its category',
      },
      {
        displayName: 'Category Names or IDs',
        name: 'categories',
        type: 'multiOptions',
        default: [],
        noDataExpression: true,
        typeOptions: { loadOptionsMethod: 'getCategories', loadOptionsDependsOn: ['step.value'] },
        description:
          'Choose from the list, or specify IDs using an <a href="https://docs.n8n.io/code/expressions/">expression</a>',
        hint: 'A category that is not chosen here leaves by "Any other"',
        displayOptions: { show: { routeByCategory: [true] } },
      },
      stepOptions(),
    ],
  };

  methods = {
    listSearch: {
      async searchSteps(this: ILoadOptionsFunctions, filter?: string) {
        return await listSteps(this, ({ kind }) => kind === 'ai', filter);
      },
    },
    loadOptions: {
      async getCategories(this: ILoadOptionsFunctions): Promise<INodePropertyOptions[]> {
        const categories = (await loadChosenStep(this))?.categories ?? [];
        return categories.map(({ name, label }) => ({ name: label, value: name }));
      },
    },
    resourceMapping: { stepFields },
  };

  async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
    return await askModel(this);
  }
}
