// Times the shortlist and the reports with 10,000 applicants for one role, a fifth of them decided.
import { test } from 'vitest';
import { Content, INSERT_CONTENTS } from '../src/ledger/content.ts';
import { asRecordset } from '../src/support/index.ts';
import { SCREENING } from '../test/oversight/support.ts';
import { useRelay } from '../test/support/flow.ts';
import { signedIn } from '../test/support/pages.ts';

const relay = useRelay();
const [APPLICANTS, BATCH, REQUESTS] = [10_000, 20, 11];

const groupsOf = (index) => ({ sex: index % 2 ? 'female' : 'male', ethnicity: `${index % 7}` });

async function addBatch() {
  const api = relay.api(SCREENING);
  const items = Array.from({ length: BATCH }, (_, index) => {
    const { key, input } = SCREENING.item(`APP-${index}`);
    return { key, input: { ...input, ...groupsOf(index) } };
  });
  const runs = (await api.intake(items)).map((result) => result.relay.run);
  await api.ai(SCREENING.ai, runs);
  await api.signOff(SCREENING.signOff, runs);
  for (const run of runs.slice(0, BATCH / 5)) await relay.decide(SCREENING.slug, run);
  return runs;
}

/** Copies the batch's rows under new ids, which takes seconds where the API would take minutes. */
async function multiply(runs) {
  const copy = (table, from, changes) =>
    `insert into ${table} select copy.* from copies join ${table} t on t.${from},
       jsonb_populate_record(t, jsonb_build_object(${changes})) copy`;
  await relay.sql(
    [
      `create table copies as select run_id as old, id as old_request, uuidv7() as run,
         uuidv7() as request from sign_offs, generate_series(2, ${APPLICANTS / BATCH})`,
      copy('runs', 'id = old', `'id', run, 'key_hash', run`),
      copy('step_results', 'run_id = old', `'run_id', run`),
      copy('sign_offs', 'run_id = old', `'id', request, 'run_id', run, 'decision_id', null`),
      copy('decisions', 'sign_off_id = old_request', `'id', uuidv7(), 'sign_off_id', request`),
      `update sign_offs set decision_id = decisions.id from decisions
       where sign_off_id = sign_offs.id and decision_id is null`,
    ].join(';'),
  );
  const client = await relay.owner.directory.bySlug(SCREENING.slug);
  const { content } = await relay.owner.ledger.load(client, runs[0]);
  const sealed = (await relay.sql('select run from copies')).flatMap(({ run }, index) =>
    new Content(client.keys, run).seal([
      ['input', content.get('input')],
      ['monitoring', groupsOf(index)],
    ]),
  );
  await relay.sql(`with changed as (select id from runs) ${INSERT_CONTENTS}`, [
    asRecordset(sealed),
  ]);
}

test('milliseconds', async () => {
  await multiply(await addBatch());
  await relay.sql('vacuum analyze');
  const [{ process_id: id }] = await relay.sql('select process_id from runs limit 1');
  const person = await signedIn(relay, SCREENING.slug, ['reviewer', 'operator']);
  for (const path of [`shortlist/${id}?page=200`, `oversight/fairness/${id}`, 'oversight']) {
    const [times, cpu] = [[], process.cpuUsage()];
    while (times.length < REQUESTS) {
      const start = performance.now();
      const { status } = await person.get(`/app/${path}`);
      if (status !== 200) throw new Error(`${path} answered ${status}.`);
      times.push(performance.now() - start);
    }
    const { user, system } = process.cpuUsage(cpu);
    console.log(
      path,
      `backend CPU ${Math.round((user + system) / 1000 / REQUESTS)}, median`,
      Math.round(times.sort((a, b) => a - b)[REQUESTS >> 1]),
    );
  }
});
