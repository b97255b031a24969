import { existsSync } from 'node:fs';
import { glob, readFile } from 'node:fs/promises';
import { isAbsolute, join, normalize } from 'node:path';
import { type Environment, RelayError } from '../support/index.ts';
import { type CheckModel, checkProcess } from './check-process.ts';
import { checkProviders, pinsOf } from './check-providers.ts';
import { compileProcess } from './compile-process.ts';
import { checkMessageTargets, messageTermsOf } from './message.ts';
import { type Policy, policySchema } from './policy-schema.ts';
import { type ProcessDefinition, type StoredProcess, processSchema } from './process-schema.ts';
import { templatesIn } from './reference.ts';
import { resolveAddresses } from './resolve-addresses.ts';
import { type LocatedMistake, type Mistake, readYamlFile } from './yaml-file.ts';

export interface Definitions {
  policy: Policy;
  processes: StoredProcess[];
}

/** Reads and checks a client's folder. A refusal lists every mistake with its file and line. */
export async function readClientFolder(
  folder: string,
  environment: Environment,
  checkModel: CheckModel,
): Promise<Definitions> {
  const policyPath = join(folder, 'client.yaml');
  if (!existsSync(policyPath)) {
    const suggestion = 'Give the folder of one client, which holds client.yaml and processes/.';
    throw new RelayError('no_definitions', `There is no ${policyPath}.`, suggestion);
  }
  const policyFile = await readYamlFile(policyPath, policySchema);
  const policy = policyFile.value;
  if (!policy) throw refusal(policyFile.mistakes);

  const mistakes = [
    ...resolveAddresses(policy, environment),
    ...checkProviders(policy),
    ...checkMessageTargets(policy),
  ].map(policyFile.locate);
  const processes: StoredProcess[] = [];
  const paths = await Array.fromAsync(glob('processes/*.{yaml,yml}', { cwd: folder }));
  for (const path of paths.sort()) {
    const file = await readYamlFile(join(folder, path), processSchema);
    const definition = file.value;
    mistakes.push(...file.mistakes);
    if (!definition) continue;

    const { prompts, unread } = await readPrompts(folder, definition);
    const unpinned = { definition, prompts, pins: {}, formats: formatsUsed(definition, policy) };
    const pins = pinsOf(compileProcess(unpinned), policy);
    const stored = { ...unpinned, pins, messages: messageTermsOf(definition, policy) };
    const found = [...unread, ...checkProcess(stored, policy, checkModel)];
    if (processes.some((other) => other.definition.process === definition.process)) {
      const message = `Another file already defines ${definition.process}.`;
      found.push({ path: ['process'], message, remedy: 'Give each process its own name.' });
    }
    mistakes.push(...found.map(file.locate));
    processes.push(stored);
  }
  if (mistakes.length > 0) throw refusal(mistakes);
  if (processes.length === 0) {
    const message = `There is no process in ${join(folder, 'processes')}.`;
    throw new RelayError('no_definitions', message, 'Add a .yaml file there for each process.');
  }
  return { policy, processes };
}

async function readPrompts(folder: string, { steps }: ProcessDefinition) {
  const prompts: Record<string, string> = {};
  const unread: Mistake[] = [];
  for (const [name, step] of Object.entries(steps)) {
    if (step.kind !== 'ai') continue;
    const isInside = !isAbsolute(step.prompt) && !normalize(step.prompt).startsWith('..');
    const text = isInside ? await readFile(join(folder, step.prompt), 'utf8').catch(() => '') : '';
    // A checkout on Windows is the same version.
    prompts[name] = text.replaceAll('\r\n', '\n').trim();
    if (prompts[name]) continue;
    unread.push({
      path: ['steps', name, 'prompt'],
      message: `${step.prompt} is missing or empty.`,
      remedy: 'Give the path of a text file inside the client’s folder.',
    });
  }
  return { prompts, unread };
}

function formatsUsed({ steps }: ProcessDefinition, policy: Policy): StoredProcess['formats'] {
  const formats: StoredProcess['formats'] = {};
  for (const [name, step] of Object.entries(steps)) {
    if (step.kind !== 'write') continue;
    const used = templatesIn(step.body).map(({ field }) => field);
    const declared = Object.entries(policy.targets[step.target]?.fields ?? {});
    formats[name] = Object.fromEntries(declared.filter(([field]) => used.includes(field)));
  }
  return formats;
}

function refusal(mistakes: LocatedMistake[]): RelayError {
  const lines = mistakes.map((each) => `${each.file}:${each.line}: ${each.message} ${each.remedy}`);
  const suggestion = 'Nothing was applied. Correct each line above, then apply again.';
  return new RelayError('bad_definition', lines.join('\n'), suggestion);
}
