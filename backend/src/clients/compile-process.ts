import { type Clause, parseCondition } from './condition.ts';
import { type Field, checkerFor, labelFor, listFields } from './field.ts';
import type { Format } from './target-schema.ts';
import type {
  AiStepDefinition,
  SignOffStepDefinition,
  StoredProcess,
  WriteStepDefinition,
} from './process-schema.ts';
import { type Reference, parseReference, templatesIn } from './reference.ts';

export interface FieldSet {
  list: Field[];
  check: ReturnType<typeof checkerFor>;
}

interface StepBasics {
  name: string;
  title: string;
  when: Clause[];
  /** The values that the step reads, its condition apart. */
  reads: Reference[];
  fields: FieldSet;
}

type Compiled<Definition, Own> = Omit<Definition, keyof StepBasics | keyof Own> & StepBasics & Own;

export type AiStep = Compiled<
  AiStepDefinition,
  {
    prompt: string;
    output: FieldSet;
    /** The first choice in the output, which the canvas can route by. */
    category: Extract<Field, { type: 'choice' }> | undefined;
    signOffStep: string | undefined;
  }
>;
export type SignOffStep = Compiled<SignOffStepDefinition, { onlyIfUnsure: boolean }>;
export type WriteStep = Compiled<WriteStepDefinition, { formats: Record<string, Format> }>;
export type Step = AiStep | SignOffStep | WriteStep;

export interface Process {
  name: string;
  title: string;
  aboutPerson: boolean;
  input: FieldSet;
  /** In order: a step reads only from those before it. */
  steps: Map<string, Step>;
}

function fieldSet(definitions: Parameters<typeof listFields>[0]): FieldSet {
  const list = listFields(definitions);
  return { list, check: checkerFor(list) };
}

/** Works out once what every run of a version would otherwise work out again. */
export function compileProcess({ definition, prompts, formats }: StoredProcess): Process {
  const entries = Object.entries(definition.steps);
  const inputs = Object.keys(definition.input).map((name) => `input.${name}`);

  const steps = entries.map(([name, step]): Step => {
    const basics = {
      name,
      title: step.title ?? labelFor(name),
      when: typeof step.when === 'string' ? [] : parseCondition(step.when),
      fields: fieldSet(step.kind === 'signoff' ? {} : step.fields),
    };
    switch (step.kind) {
      case 'ai': {
        const output = fieldSet(step.output);
        const own = Object.keys(step.fields).map((field) => `fields.${field}`);
        return {
          ...step,
          ...basics,
          reads: (step.reads ?? [...inputs, ...own]).map(parseReference),
          prompt: prompts[name] ?? '',
          output,
          category: output.list.find((field) => field.type === 'choice'),
          signOffStep: entries.find(
            ([, other]) => other.kind === 'signoff' && other.of === name,
          )?.[0],
        };
      }
      case 'signoff':
        return { ...step, ...basics, reads: [], onlyIfUnsure: step.when === 'needs_person' };
      case 'write': {
        const reads = templatesIn(step.body).flatMap(({ references }) => references);
        return { ...step, ...basics, reads, formats: formats[name] ?? {} };
      }
    }
  });

  return {
    name: definition.process,
    title: definition.title ?? labelFor(definition.process),
    aboutPerson: definition.about_person,
    input: fieldSet(definition.input),
    steps: new Map(steps.map((step) => [step.name, step])),
  };
}

/** The AI steps whose answers decide whether a step happens, or what it says. */
export function answersUsedBy(process: Process, step: Step): AiStep[] {
  const references = [...step.reads, ...step.when.map(({ reference }) => reference)];
  return [...new Set(references.map(({ source }) => process.steps.get(source)))].filter(
    (source) => source?.kind === 'ai',
  );
}

export function isAlwaysSigned(process: Process, step: AiStep): boolean {
  const signOff = process.steps.get(step.signOffStep ?? '');
  return signOff?.kind === 'signoff' && !signOff.onlyIfUnsure && signOff.when.length === 0;
}

/** The AI step that a sign-off is of. `apply` has checked that there is one. */
export function signedStep(process: Process, { of }: Pick<SignOffStep, 'of'>): AiStep {
  const step = process.steps.get(of);
  if (step?.kind !== 'ai') throw new Error('A sign-off is of a step that is not an AI step.');
  return step;
}
