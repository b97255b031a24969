import { type Policy, asPassage } from '../clients/index.ts';
import { type Redacted, type RedactionOptions, redact, unredacted } from '../redaction/index.ts';
import { scrub } from '../screening/index.ts';
import { type Json, type JsonObject, isJsonObject } from '../support/index.ts';
import type { ModelInput } from './model-input.ts';

export interface Outgoing {
  data: Redacted;
  /** Moves an answer's passages from the text that was sent to the text that came in. */
  restorePassages: (value: JsonObject) => JsonObject;
}

export function redactionRules({ redaction, privileged }: Policy): Omit<RedactionOptions, 'names'> {
  return { ...redaction, profile: redaction.profile ?? (privileged ? 'contract' : 'person') };
}

/** What may leave for a model. It throws rather than let through what should be hidden. */
export function prepareOutgoing(policy: Policy, aboutPerson: boolean, input: ModelInput): Outgoing {
  if (aboutPerson) return withoutPersonalDetails(input);
  const { data, names } = input;
  const isOff = policy.opt_out.includes('redaction');
  return {
    data: isOff ? unredacted(data) : redact(data, { ...redactionRules(policy), names }),
    restorePassages: (value) => value,
  };
}

/** Placeholders would show that a detail was there, so for a person details are removed instead. */
function withoutPersonalDetails({ data, names }: ModelInput): Outgoing {
  const ways = new Map<string, ReturnType<typeof scrub>['toOriginal']>();
  function clean(value: Json, key: string): Json {
    if (Array.isArray(value)) return value.map((item) => clean(item, ''));
    if (isJsonObject(value)) return mapValues(value, clean);
    if (typeof value !== 'string') return value;
    const { text, toOriginal } = scrub(value, { names });
    ways.set(key, toOriginal);
    return text;
  }
  return {
    data: unredacted(mapValues(data, clean)),
    restorePassages: (answer) =>
      mapValues(answer, (value) => {
        const passage = asPassage(value);
        return passage ? { ...passage, ...ways.get(`input.${passage.of}`)?.(passage) } : value;
      }),
  };
}

function mapValues(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [key, change(value, key)]),
  );
}
