import type {
  FieldType,
  ILoadOptionsFunctions,
  INodeListSearchResult,
  ResourceMapperFields,
} from 'n8n-workflow';
import type { z } from 'zod/v3';

import { zCatalogueResponse, type zField } from './api.gen';
import { PROCESS, readDraftParameter, STEP } from './parameters';
import { requestOrThrow } from './transport';

type Field = z.infer<typeof zField>;
type Process = z.infer<typeof zCatalogueResponse>['processes'][number];
type Step = Process['steps'][number];

// A mail is absent: it has parameters of its own.
const EDITOR_TYPES: Partial<Record<Field['type'], FieldType>> = {
  text: 'string',
  number: 'number',
  boolean: 'boolean',
  date: 'string',
  choice: 'options',
};

async function loadProcesses(context: ILoadOptionsFunctions): Promise<Process[]> {
  const call = { path: '/v1/processes', response: zCatalogueResponse, retryForMs: 0 };
  return (await requestOrThrow(context, { ...call, method: 'GET' })).processes;
}

async function loadProcess(context: ILoadOptionsFunctions, name: string | undefined) {
  if (name === undefined) return undefined;
  return (await loadProcesses(context)).find((entry) => entry.name === name);
}

export async function loadChosenStep(context: ILoadOptionsFunctions): Promise<Step | undefined> {
  const chosen = readDraftParameter(context, STEP);
  const found = await loadProcess(context, chosen?.process);
  return found?.steps.find(({ name }) => name === chosen?.step);
}

function matching(choices: { name: string; value: string }[], filter = ''): INodeListSearchResult {
  const wanted = filter.toLowerCase();
  return {
    results: choices.filter(({ name, value }) => `${name} ${value}`.toLowerCase().includes(wanted)),
  };
}

export async function searchProcesses(this: ILoadOptionsFunctions, filter?: string) {
  const choices = (await loadProcesses(this)).map(({ name, title }) => ({
    name: title,
    value: name,
  }));
  return matching(choices, filter);
}

export async function listSteps(
  context: ILoadOptionsFunctions,
  suits: (step: Step) => boolean,
  filter?: string,
): Promise<INodeListSearchResult> {
  const choices = (await loadProcesses(context)).flatMap(({ name, title, steps }) =>
    steps.filter(suits).map((step) => ({
      name: `${title}: ${step.title}`,
      value: `${name}/${step.name}`,
    })),
  );
  return matching(choices, filter);
}

export async function inputFields(this: ILoadOptionsFunctions): Promise<ResourceMapperFields> {
  return toMapper((await loadProcess(this, readDraftParameter(this, PROCESS)))?.input);
}

export async function stepFields(this: ILoadOptionsFunctions): Promise<ResourceMapperFields> {
  return toMapper((await loadChosenStep(this))?.fields);
}

function toMapper(declared: Field[] = []): ResourceMapperFields {
  const fields = declared
    .filter(({ type }) => type in EDITOR_TYPES)
    .map(({ name, label, type, required, options }) => ({
      id: name,
      displayName: label,
      type: EDITOR_TYPES[type],
      required,
      options: options?.map((option) => ({ name: option.label, value: option.name })),
      display: true,
      defaultMatch: false,
    }));
  return { fields };
}
