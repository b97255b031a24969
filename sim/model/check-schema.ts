import { resolveRef, type JsonSchema } from './json-schema.ts';

const MAX_OPTIONAL = 24;
const MAX_UNIONS = 16;

function isSimplePattern(pattern: string): boolean {
  try {
    return !/\(\?<?[=!]|\\[1-9bB]/.test(new RegExp(pattern).source);
  } catch {
    return false;
  }
}

function nodeProblem(node: JsonSchema): string | undefined {
  const types = [node.type ?? []].flat();
  const shapes = [node.type, node.enum, node.const, node.anyOf, node.allOf, node.$ref];
  if (shapes.every((shape) => shape === undefined)) return 'Every schema must have a type.';
  if (node.anyOf && node.type) return "'anyOf' cannot be used beside 'type'.";
  if (node.allOf?.some((part) => part.$ref)) return "'allOf' cannot hold a '$ref'.";
  if (types.includes('object') && node.additionalProperties !== false) {
    return "For 'object' type, 'additionalProperties' must be explicitly set to false.";
  }
  if (node.pattern !== undefined && !isSimplePattern(node.pattern)) {
    return "'pattern' must be a regular expression with no lookaround, backreference or word boundary.";
  }
  return undefined;
}

/** Why the API would refuse a schema whose keywords are all allowed, if it would. */
export function schemaProblem(root: JsonSchema): string | undefined {
  const problems: string[] = [];
  const open = new Set<JsonSchema>();
  const seen = new Set<JsonSchema>();
  let optional = 0;
  let unions = 0;

  function visit(node: JsonSchema): void {
    if (open.has(node)) problems.push('Recursive schemas are not supported.');
    if (seen.has(node)) return;
    seen.add(node);
    open.add(node);

    const problem = nodeProblem(node);
    if (problem) problems.push(problem);
    const target = node.$ref === undefined ? undefined : resolveRef(root, node.$ref);
    if (node.$ref !== undefined && !target) problems.push("'$ref' must name a local definition.");

    const properties = node.properties ?? {};
    optional += Object.keys(properties).filter((name) => !node.required?.includes(name)).length;
    if (node.anyOf || Array.isArray(node.type)) unions += 1;

    for (const child of [
      target,
      node.items,
      node.anyOf,
      node.allOf,
      Object.values(properties),
    ].flat()) {
      if (child) visit(child);
    }
    open.delete(node);
  }

  visit(root);
  if (optional > MAX_OPTIONAL)
    problems.push(`Too many optional properties (limit ${MAX_OPTIONAL}).`);
  if (unions > MAX_UNIONS) problems.push(`Too many union types (limit ${MAX_UNIONS}).`);
  return problems[0];
}
