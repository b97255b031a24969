import { describe, expect, test } from 'vitest';
import { EXAMPLES, enquiry } from '../support/examples.ts';
import { startRun, useRelay } from '../support/flow.ts';
import { signedIn } from '../support/pages.ts';

const relay = useRelay();
const search = async (person, text) =>
  (await person.get(`/app/runs?q=${encodeURIComponent(text)}`)).html;

describe.for(EXAMPLES)('$slug', (example) => {
  const stranger = EXAMPLES.find((other) => other !== example);

  test('a run is found by its reference however it is typed, and only by its own client', async () => {
    const run = await startRun(relay, example);
    const operator = await signedIn(relay, example.slug, ['operator']);
    const { reference, id } = run;
    for (const typed of [reference, ` ${reference.toLowerCase()} `, `[${reference}]`, id]) {
      expect(await search(operator, typed), typed).toContain(`/app/runs/${id}`);
    }
    expect(await search(operator, reference.slice(0, -1))).not.toContain(id);

    const outsider = await signedIn(relay, stranger.slug, ['reviewer', 'operator', 'viewer']);
    for (const typed of [reference, id])
      expect(await search(outsider, typed)).not.toContain(`/app/runs/${id}`);
    for (const path of [
      `/runs/${id}`,
      `/runs/${id}/close`,
      `/runs/${id}/original`,
      `/replay?run=${id}`,
    ]) {
      expect((await outsider.get(`/app${path}`)).status).toBe(404);
    }
  });

  test('a viewer sees how a run went and nothing in it, and can change nothing', async () => {
    const run = await (await startRun(relay, example, { extra: 'zebramarker' })).queue();
    await relay.decide(example.slug, run.id, { [example.choice.field]: example.choice.another });
    const viewer = await signedIn(relay, example.slug, ['viewer']);
    const { html } = await viewer.get(`/app/runs/${run.id}`);
    expect(html).toContain('the model answered');
    for (const page of [html, (await viewer.get('/app/runs')).html]) {
      expect(page).not.toMatch(new RegExp(`zebramarker|${run.reference}|Checked against`));
    }
    expect(await search(viewer, run.reference)).not.toContain(run.id);

    const { process_id } = await run.row();
    const actions = [
      `/runs/${run.id}/close`,
      `/runs/${run.id}/extend`,
      `/replay?run=${run.id}`,
      '/replay',
    ];
    actions.push(...['stop', 'resume', 'resend'].map((verb) => `/processes/${process_id}/${verb}`));
    for (const person of [viewer, await signedIn(relay, example.slug, ['reviewer'])]) {
      for (const path of actions) expect((await person.post(`/app${path}`)).status, path).toBe(404);
    }
  });
});

test('a mail is also found by its Message-ID and its sender', async () => {
  const item = enquiry('ENQ-7', { from: 'Pat Sample <Pat@Home.example>' });
  const { run } = (await relay.api(EXAMPLES[0]).intake(item)).relay;
  const operator = await signedIn(relay, EXAMPLES[0].slug, ['operator']);
  for (const typed of ['<ENQ-7@mail.example>', 'pat@home.example'])
    expect(await search(operator, typed)).toContain(run);
});

test('odd queries give a page, never a fault', async () => {
  const person = await signedIn(relay, EXAMPLES[0].slug, ['reviewer', 'operator']);
  const odd = ['%00', "'", '__proto__', '1e99', '00000000-0000-0000-0000-000000000000'];
  const names = [
    'q',
    'after',
    'before',
    'process',
    'standing',
    'period',
    'due',
    'mode',
    'done',
    'run',
  ];
  for (const value of odd) {
    for (const path of [
      'review',
      'runs',
      'attention',
      'replay',
      `runs/${value}`,
      `review/${value}`,
    ]) {
      for (const name of names) {
        expect([200, 404]).toContain((await person.get(`/app/${path}?${name}=${value}`)).status);
      }
    }
  }
});

test('the queue and the runs are paged without gaps or repeats', async () => {
  const [, example] = EXAMPLES;
  const reviewer = await signedIn(relay, example.slug);
  await Promise.all(
    Array.from({ length: 60 }, async () => (await startRun(relay, example)).queue()),
  );
  for (const [section, sql] of [
    [
      'review',
      'select id from sign_offs where process_id = 2 and decision_id is null order by requested_at, id',
    ],
    ['runs', 'select id from runs where process_id = 2 order by id desc'],
  ]) {
    const seen = [];
    for (let path = `/app/${section}`; path;) {
      const { html } = await reviewer.get(path);
      seen.push(...[...html.matchAll(/\/([\w-]{36})" data-row/g)].map(([, id]) => ({ id })));
      path = /href="([^"]+)">(?:Later items|Older runs)/.exec(html)?.[1];
    }
    expect(seen).toEqual(await relay.sql(sql));
  }
});
