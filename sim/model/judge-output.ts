import { z } from 'zod';
import type { Output } from './compose-output.ts';
import { formatExamples, resolveRef, statedLimit, type JsonSchema } from './json-schema.ts';
import { parseJson, PLACEHOLDER, readMaterial } from './material.ts';
import { readPassageRequest } from './passages.ts';
import { promptBlocks, userTexts, type MessagesRequest } from './request.ts';

const objectSchema = z.record(z.string(), z.unknown());

function hasType(value: unknown, type: string): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (value === null) return type === 'null';
  return type === (Array.isArray(value) ? 'array' : typeof value);
}

function stringConforms(
  { description, pattern, format }: JsonSchema,
  value: string,
  data: string,
): boolean {
  const passage = readPassageRequest(description);
  return (
    (!passage || (value === '' ? passage.optional : data.includes(value))) &&
    value.length <= (statedLimit(description) ?? Infinity) &&
    (pattern === undefined || new RegExp(pattern).test(value)) &&
    (format === undefined ||
      value === formatExamples[format] ||
      z.fromJSONSchema({ type: 'string', format }).safeParse(value).success)
  );
}

/** JSON Schema validation for the subset, with the limits and quotes that descriptions ask for. */
function conforms(root: JsonSchema, node: JsonSchema, value: unknown, data: string): boolean {
  const fits = (part: JsonSchema | undefined, child = value) =>
    !part || conforms(root, part, child, data);
  const general =
    (node.$ref === undefined || fits(resolveRef(root, node.$ref))) &&
    (node.const === undefined || node.const === value) &&
    (!node.enum || node.enum.some((option) => option === value)) &&
    (!node.anyOf || node.anyOf.some((part) => fits(part))) &&
    (!node.allOf || node.allOf.every((part) => fits(part))) &&
    (!node.type || [node.type].flat().some((type) => hasType(value, type)));
  if (!general) return false;

  if (typeof value === 'string') return stringConforms(node, value, data);
  if (Array.isArray(value)) {
    return value.length >= (node.minItems ?? 0) && value.every((item) => fits(node.items, item));
  }
  const { properties = {}, required = [], additionalProperties = true } = node;
  const object = objectSchema.safeParse(value).data;
  return (
    !object ||
    (required.every((key) => Object.hasOwn(object, key)) &&
      Object.entries(object).every(([key, child]) =>
        Object.hasOwn(properties, key) ? fits(properties[key], child) : additionalProperties,
      ))
  );
}

/** Judges what was written, not what was intended, so a scripted answer is held to the same bar. */
export function judgeOutput(request: MessagesRequest, output: Output) {
  const schema = request.output_config?.format?.schema;
  const answer = schema ? parseJson(output.text) : output.text;
  const prompt = promptBlocks(request);
  const invented = (output.text.match(PLACEHOLDER) ?? []).some(
    (placeholder) => !prompt.some((block) => block.text.includes(placeholder)),
  );
  const data = readMaterial(userTexts(request)[0] ?? '').text;
  const valid = !schema || conforms(schema, schema, answer, data);
  return { answer, usable: output.stopReason === 'end_turn' && valid && !invented };
}
