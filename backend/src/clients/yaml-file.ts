import { readFile } from 'node:fs/promises';
import { LineCounter, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import type { z } from 'zod';

/** Something wrong in a definition, at a path of keys. */
export interface Mistake {
  path: readonly PropertyKey[];
  message: string;
  remedy: string;
}

export interface LocatedMistake extends Omit<Mistake, 'path'> {
  file: string;
  line: number;
}

export interface YamlFile<Value> {
  /** Undefined when the file has mistakes. */
  value: Value | undefined;
  mistakes: LocatedMistake[];
  locate: (mistake: Mistake) => LocatedMistake;
}

const QUOTE_TEMPLATES = 'Put the value in quotes, as in "{{ input.name }}".';

export async function readYamlFile<Value>(
  file: string,
  schema: z.ZodType<Value>,
): Promise<YamlFile<Value>> {
  const lineCounter = new LineCounter();
  const source = await readFile(file, 'utf8');
  const document = parseDocument(source, { lineCounter, prettyErrors: false, stringKeys: true });
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);
  const locate = ({ path, message, remedy }: Mistake) => {
    return { file, line: lineAt(offsetOf(document.contents, path)), message, remedy };
  };

  // Later syntax errors are mostly echoes of the first.
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const isTemplate = syntaxError.code === 'NON_STRING_KEY' || source[syntaxError.pos[0]] === '{';
    const mistake = {
      file,
      line: lineAt(syntaxError.pos[0]),
      message: `This is not valid YAML (${syntaxError.code.toLowerCase().replaceAll('_', ' ')}).`,
      remedy: isTemplate
        ? QUOTE_TEMPLATES
        : 'Indent with spaces, give each key once, and quote text that holds a colon.',
    };
    return { value: undefined, mistakes: [mistake], locate };
  }

  const { data, error } = schema.safeParse(document.toJS(), { reportInput: true });
  return { value: data, mistakes: error?.issues.flatMap(explain).map(locate) ?? [], locate };
}

/** Where the deepest key of the path that exists is written. */
function offsetOf(root: unknown, path: readonly PropertyKey[]): number {
  let node = root;
  let offset = 0;
  for (const part of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && key.value === part)
      : undefined;
    const start: unknown = pair?.key ?? (isSeq(node) ? node.items[Number(part)] : undefined);
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}

function explain(issue: z.core.$ZodIssue): Mistake[] {
  const { path } = issue;
  const where = path.join('.') || 'The file';
  const wrong = (remedy: string) => [{ path, message: `${where} is not valid.`, remedy }];
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `${[...path, key].join('.')} is not a setting.`,
      remedy: 'Check its spelling and indentation, or remove it.',
    }));
  }
  if (issue.input === undefined)
    return [{ path, message: `${where} is missing.`, remedy: 'Add it.' }];
  if (issue.code === 'invalid_key') return wrong(issue.issues[0]?.message ?? issue.message);
  // A schema may have words of its own for a value that it refuses.
  if (issue.code === 'invalid_value' && issue.message.startsWith('Invalid')) {
    return wrong(`Use one of: ${issue.values.join(', ')}.`);
  }
  if (issue.code === 'invalid_type') {
    const isMapping = issue.expected === 'object' || issue.expected === 'record';
    return wrong(isMapping ? 'Give keys and values.' : `Give a value of type ${issue.expected}.`);
  }
  return wrong(issue.message.replace(/\.?$/, '.'));
}
