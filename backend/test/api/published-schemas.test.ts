import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { policySchema, processSchema } from '../../src/clients/index.ts';
import { packageFile } from '../../src/support/index.ts';
import { useRelay } from '../support/flow.ts';

// After a change to a route or a definition's schema: `npm test -- published-schemas --update`.

const relay = useRelay();

async function expectFile(path, document) {
  const options = { ...(await resolveConfig(path)), filepath: path };
  await expect(await format(JSON.stringify(document), options)).toMatchFileSnapshot(path);
}

test('openapi.json is what the routes generate', async () => {
  const document = await (await fetch(`${relay.url}/openapi.json`)).json();
  await expectFile(packageFile('openapi.json'), document);
});

test.for([
  ['client', policySchema],
  ['process', processSchema],
])('the editors’ schema for a %s is what apply checks', async ([name, schema]) => {
  const document = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  await expectFile(packageFile('..', 'workflows', `${name}.schema.json`), document);
});
