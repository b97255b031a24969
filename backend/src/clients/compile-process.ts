import { type Clause, parseCondition } from './condition.ts';
import { type Field, checkerFor, labelFor, listFields } from './field.ts';
import type { MessageTerms } from './message.ts';
import type { Format } from './target-schema.ts';
import type {
  AiStepDefinition,
  SignOffStepDefinition,
  StoredProcess,
  WriteStepDefinition,
} from './process-schema.ts';
import type { Pin } from './provider-schema.ts';
import { type Reference, parseReference, templatesIn } from './reference.ts';
import { criteriaFields, playbookFields } from './rubric.ts';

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
    /** `apply` refuses a step that has none. */
    pin: Pin | undefined;
    /** What the model answers. */
    output: FieldSet;
    /** The same, and then what only the person answers. */
    signed: FieldSet;
    /** The first choice in the output, which the canvas can route by. */
    category: Extract<Field, { type: 'choice' }> | undefined;
    signOffStep: string | undefined;
    /** The step that holds another model's answer to the same question. */
    secondOpinion: string | undefined;
    /** Such a step has no node and no sign-off, and nothing reads it. */
    isSecondOpinion: boolean;
  }
>;
export type SignOffStep = Compiled<SignOffStepDefinition, { onlyIfUnsure: boolean }>;
export type WriteStep = Compiled<
  WriteStepDefinition,
  { formats: Record<string, Format>; message?: MessageTerms }
>;
export type Step = AiStep | SignOffStep | WriteStep;

export interface Process {
  name: string;
  title: string;
  aboutPerson: boolean;
  source: string | undefined;
  input: FieldSet;
  monitoring: Field[];
  /** In order: a step reads only from those before it. */
  steps: Map<string, Step>;
}

function fieldSet(list: Field[]): FieldSet {
  return { list, check: checkerFor(list) };
}

/** Works out once what every run of a version would otherwise work out again. */
export function compileProcess(stored: StoredProcess): Process {
  const { definition, prompts, pins, formats, messages } = stored;
  const entries = Object.entries(definition.steps);
  const inputs = Object.keys(definition.input).map((name) => `input.${name}`);

  const steps = entries.map(([name, step]): Step => {
    const basics = {
      name,
      title: step.title ?? labelFor(name),
      when: typeof step.when === 'string' ? [] : parseCondition(step.when),
      fields: fieldSet(step.kind === 'signoff' ? [] : listFields(step.fields)),
    };
    switch (step.kind) {
      case 'ai': {
        const plain = listFields(step.output);
        const output = [
          ...plain,
          ...playbookFields(step.playbook),
          ...criteriaFields(step.criteria),
        ];
        const [signOffStep, signOff] =
          entries.find(([, other]) => other.kind === 'signoff' && other.of === name) ?? [];
        const asked = listFields(signOff?.kind === 'signoff' ? signOff.asks : {});
        const own = Object.keys(step.fields).map((field) => `fields.${field}`);
        return {
          ...step,
          ...basics,
          reads: (step.reads ?? [...inputs, ...own]).map(parseReference),
          prompt: prompts[name] ?? '',
          pin: pins[name],
          output: fieldSet(output),
          signed: fieldSet([
            ...output,
            ...asked.map((field) => ({ ...field, section: 'Your decision' })),
          ]),
          category: plain.find((field) => field.type === 'choice'),
          signOffStep,
          secondOpinion: step.second_opinion && `${name}:second`,
          isSecondOpinion: false,
        };
      }
      case 'signoff':
        return { ...step, ...basics, reads: [], onlyIfUnsure: step.when === 'needs_person' };
      case 'write': {
        const reads = templatesIn(step.body).flatMap(({ references }) => references);
        return {
          ...step,
          ...basics,
          reads,
          formats: formats[name] ?? {},
          message: messages?.[name],
        };
      }
    }
  });

  return {
    name: definition.process,
    title: definition.title ?? labelFor(definition.process),
    aboutPerson: definition.about_person,
    source: definition.source,
    input: fieldSet(listFields(definition.input)),
    monitoring: listFields(definition.monitoring),
    steps: new Map(
      steps.flatMap((step) => withSecondOpinion(step, pins)).map((step) => [step.name, step]),
    ),
  };
}

/** The second opinion is asked for first, so that the answer is recorded as agreed or not. */
function withSecondOpinion(step: Step, pins: StoredProcess['pins']): Step[] {
  if (step.kind !== 'ai' || step.secondOpinion === undefined) return [step];
  const second: AiStep = {
    ...step,
    ...step.second_opinion,
    name: step.secondOpinion,
    pin: pins[step.secondOpinion],
    title: `${step.title} (second opinion)`,
    signOffStep: undefined,
    secondOpinion: undefined,
    isSecondOpinion: true,
  };
  return [second, step];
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
