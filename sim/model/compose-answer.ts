import RandExp from 'randexp';
import { randomFor } from '../support/random.ts';
import type { Flaw } from './behaviours.ts';
import { chooseOption, CONFIDENCES, overlap, stemsOf, type Confidence } from './choose-option.ts';
import { findDate, findFigure, numberFinder } from './find-figure.ts';
import { formatExamples, resolveRef, statedLimit, type JsonSchema } from './json-schema.ts';
import type { Material } from './material.ts';
import { quotePassage, readPassageRequest } from './passages.ts';
import { rateCriterion, RATINGS, type Assessment } from './rate-criterion.ts';
import { writeText } from './write-text.ts';

const INVENTED_QUOTE = 'Nothing in the document reads like this sentence.';

/** Follows a reference and merges `allOf`, leaving one plain node. */
function flatten(root: JsonSchema, { $ref, allOf = [], ...own }: JsonSchema): JsonSchema {
  const target = $ref === undefined ? undefined : resolveRef(root, $ref);
  return (target ? [target, ...allOf] : allOf)
    .map((part) => flatten(root, part))
    .reduce(
      (merged, part) => ({
        ...part,
        ...merged,
        properties: { ...part.properties, ...merged.properties },
      }),
      own,
    );
}

function fillPattern(pattern: string): string {
  const random = randomFor(pattern);
  const generator = new RandExp(pattern);
  generator.max = 8;
  generator.randInt = (from, to) => from + random.below(to - from + 1);
  return generator.gen();
}

/**
 * Fills in any schema of the subset from the material alone. Choices and figures depend only on
 * the material, and free text on `wording` too. A flaw spoils the first field it can apply to.
 */
export function composeAnswer(
  root: JsonSchema,
  material: Material,
  wording: number,
  flaw?: Flaw,
): unknown {
  const evidence = stemsOf(material.text);
  const confidences = new Set<Confidence>();
  const assessments = new Map<string, Assessment>();
  let pendingFlaw = flaw;

  function spoils(kind: Flaw): boolean {
    if (pendingFlaw !== kind) return false;
    pendingFlaw = undefined;
    return true;
  }

  function choose(options: unknown[], name: string, description = ''): unknown {
    if (name === 'confidence' && CONFIDENCES.every((level) => options.includes(level))) {
      return CONFIDENCES.find((level) => confidences.has(level)) ?? 'high';
    }
    if (RATINGS.every((rating) => options.includes(rating))) {
      const assessment = rateCriterion(material.document, name, description);
      assessments.set(`${name}_evidence`, assessment).set(`${name}_explanation`, assessment);
      return assessment.rating;
    }
    const { option, confidence } = chooseOption(options, description, evidence);
    confidences.add(confidence);
    return option;
  }

  function spoilChoice(option: unknown): unknown {
    if (typeof option !== 'string') return option;
    if (spoils('unlisted_category')) return 'something_unlisted';
    if (!spoils('wrong_case')) return option;
    const capitalised = option.charAt(0).toUpperCase() + option.slice(1);
    return capitalised === option ? option.toLowerCase() : capitalised;
  }

  function fillString(
    { format, pattern, description = '' }: JsonSchema,
    name: string,
    nullable: boolean,
  ) {
    if (format) {
      const found =
        format === 'date'
          ? findFigure(material.text, `${name} ${description}`, findDate)
          : undefined;
      return found ?? (nullable ? null : formatExamples[format]);
    }
    if (pattern !== undefined) return fillPattern(pattern);
    const limit = statedLimit(description);
    const assessment = assessments.get(name);
    const passage = readPassageRequest(description);
    if (passage) {
      if (spoils('invented_quote')) return INVENTED_QUOTE;
      if (spoils('invented_placeholder')) return '[PERSON_9999]';
      return (assessment?.evidence ?? quotePassage(material.document, name, passage)).slice(
        0,
        limit,
      );
    }
    const text = assessment?.explanation.slice(0, limit) ?? writeText(material, wording, limit);
    if (limit !== undefined && spoils('too_long')) return text.padEnd(2 * limit + 1, ' And more.');
    return spoils('invented_placeholder') ? `[PERSON_9999] ${text}`.slice(0, limit) : text;
  }

  function fill(schema: JsonSchema, name: string, inNullableUnion = false): unknown {
    const node = flatten(root, schema);
    if (node.const !== undefined) return node.const;
    if (node.enum) return spoilChoice(choose(node.enum, name, node.description));
    if (node.anyOf) {
      const branch = node.anyOf.find((each) => each.type !== 'null');
      const nullable = node.anyOf.some((each) => each.type === 'null');
      return branch ? fill({ description: node.description, ...branch }, name, nullable) : null;
    }

    const types = [node.type].flat();
    const nullable = inNullableUnion || types.includes('null');
    const type = types.find((each) => each !== 'null');
    switch (type) {
      case 'object':
        return Object.fromEntries(
          Object.entries(node.properties ?? {}).map(([key, child]) => [key, fill(child, key)]),
        );
      case 'array':
        return [fill(node.items ?? { type: 'string' }, name)];
      case 'string':
        return fillString(node, name, nullable);
      case 'boolean':
        return overlap(`${name} ${node.description ?? ''}`, evidence) > 0;
      case 'integer':
      case 'number': {
        const topic = `${name} ${node.description ?? ''}`;
        const found = findFigure(material.text, topic, numberFinder(topic));
        if (found === undefined) return nullable ? null : 0;
        return type === 'integer' ? Math.round(found) : found;
      }
      default:
        return null;
    }
  }

  return fill(root, '');
}
