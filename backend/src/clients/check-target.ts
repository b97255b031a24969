import { parseTemplate, templatesIn } from './reference.ts';
import { type HttpTarget, lookupOf } from './target-schema.ts';
import type { Mistake } from './yaml-file.ts';

const valuesIn = (address: string) =>
  parseTemplate(address).flatMap((piece) => (typeof piece === 'string' ? [] : piece.text));

/** The path of a target's look-up in its definition. */
export function lookupPath({ once }: HttpTarget): string[] {
  return once.by === 'lookup' ? ['once'] : ['once', 'lookup'];
}

/** Whether a target has all that its strategy needs. Paths start inside the target. */
export function* checkTarget(target: HttpTarget): Generator<Mistake> {
  const { once, url } = target;
  const values = valuesIn(url);
  if (!values.every((name) => /^(reference|body(\.[^.]+)+)$/.test(name))) {
    const remedy = 'Use {{ reference }}, or a field of the body, such as {{ body.email }}.';
    yield { path: ['url'], message: 'The address holds a value that Relay does not have.', remedy };
  }
  if (once.by === 'upsert' && once.field === undefined && values.length === 0) {
    const remedy = 'Name the unique field under once, or put {{ reference }} in the address.';
    yield { path: ['once'], message: 'An upsert needs something unique to go by.', remedy };
  }

  const lookup = lookupOf(target);
  if (!lookup) return;
  const path = lookupPath(target);
  if (target.reference_field === undefined) {
    const remedy = 'Add reference_field to the target: a field that it stores and can search.';
    yield { path, message: 'A look-up needs a reference to be sent with the write.', remedy };
  }
  const inBody = templatesIn(lookup.body ?? null).flatMap(({ references }) => references);
  const searched = [...valuesIn(lookup.url), ...inBody.map(({ text }) => text)];
  if (searched.length === 0 || searched.some((name) => name !== 'reference')) {
    const remedy = 'Put {{ reference }}, and no other value, in its url or its body.';
    yield { path, message: 'A look-up must search for the write’s reference.', remedy };
  }
}
