import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { build } from '../../../bin/lib/build.js';
import { ROOT } from '../../../bin/lib/places.js';
import { draw } from './canvas.ts';

// n8n's own engine runs the built package in this process, with no server or database around it.

const userFolder = mkdtempSync(join(tmpdir(), 'relay-n8n-core-'));
afterAll(() => rmSync(userFolder, { recursive: true, force: true }));
Object.assign(process.env, { N8N_USER_FOLDER: userFolder, N8N_LOG_LEVEL: 'silent' });

// The nodes require the CommonJS build of n8n-workflow, and must share its classes with the engine.
const require = createRequire(join(ROOT, 'package.json'));
const core = require('n8n-core');
const { Workflow, createRunExecutionData } = require('n8n-workflow');

await build('nodes');
const loader = new core.PackageDirectoryLoader(ROOT);
await loader.loadAll();

export const loaded = loader;
export { core };

/** Stands in for one of n8n's own nodes. `run` is its `execute`, given the input items. */
export const native = (name, run, { type = 'native', ...rest } = {}) => ({
  name,
  type: `stand-in-${name}.${type}`,
  run,
  ...rest,
});

function nodeTypesFor(drawn) {
  const standIn = ({ type, run }) => ({
    description: { name: type, version: 1, inputs: ['main'], outputs: ['main'], properties: [] },
    async execute() {
      return [await run(this.getInputData(), this)];
    },
  });
  const standIns = new Map(
    drawn.filter(({ run }) => run).map((node) => [node.type, standIn(node)]),
  );
  const get = (type) => standIns.get(type) ?? loader.getNode(type.split('.')[1]).type;
  return { getByName: get, getByNameAndVersion: get, getKnownTypes: () => ({}) };
}

export function workflowOf(drawn) {
  const canvas = draw(drawn.map(({ run: _run, ...node }) => node));
  const settings = { executionOrder: 'v1' };
  return new Workflow({ id: 'test', ...canvas, nodeTypes: nodeTypesFor(drawn), settings });
}

export const surroundings = (credential) => ({
  executionId: randomUUID(),
  currentNodeExecutionIndex: 0,
  hooks: new core.ExecutionLifecycleHooks('webhook', '1', {}),
  webhookWaitingBaseUrl: 'http://127.0.0.1/waiting',
  formWaitingBaseUrl: 'http://127.0.0.1/form-waiting',
  credentialsHelper: {
    getParentTypes: () => [],
    isCredentialUsableByNode: () => true,
    getDecrypted: async () => credential,
    preAuthentication: async () => undefined,
    authenticate: (data, type, request) =>
      loader.getCredential(type).type.authenticate(data, request),
  },
});

/** Feeds `items` to the drawn nodes from a node named Trigger. */
export function execute(credential, items, nodes, { mode = 'webhook', rootExecutionMode } = {}) {
  const source = native('Trigger', () => items);
  const workflow = workflowOf([source, ...nodes]);
  const start = {
    node: workflow.getNode('Trigger'),
    data: { main: [[{ json: {} }]] },
    source: null,
  };
  const state = createRunExecutionData({ executionData: { nodeExecutionStack: [start] } });
  return run(workflow, { ...surroundings(credential), rootExecutionMode }, mode, state);
}

async function run(workflow, additionalData, mode, state) {
  const engine = new core.WorkflowExecute(additionalData, mode, state);
  const { data } = await engine.processRunExecutionData(workflow);
  const { runData, error, lastNodeExecuted } = data.resultData;
  const items = (node, turn = 0) => runData[node]?.[turn]?.data?.main ?? [];

  return {
    error,
    items,
    /** The JSON that left a node, as a list for each output. */
    outputs: (node, turn) => items(node, turn).map((output) => output.map(({ json }) => json)),
    counts: (node, turn) => items(node, turn).map((output) => output.length),
    /** Does what n8n's Retry button does: a new execution resumes at the node that failed. */
    retry(credential, changes = {}) {
      const resumed = JSON.parse(JSON.stringify(data));
      delete resumed.resultData.error;
      resumed.resultData.runData[lastNodeExecuted].pop();
      Object.assign(resumed.executionData.nodeExecutionStack[0].node.parameters, changes);
      return run(workflow, surroundings(credential), 'retry', resumed);
    },
  };
}
