// Retakes the pages' pictures in docs/images/. With SCREENSHOTS_TO set to a folder, it puts every
// page there instead, at desktop and phone width.
import { join } from 'node:path';
import { test } from 'vitest';
import { generateApplicants, generateContracts, generateInbox } from '../../sim/index.ts';
import { HOUR, MINUTE, packageFile } from '../src/support/index.ts';
import { EXAMPLES, rawMail } from '../test/support/examples.ts';
import { useRelay } from '../test/support/flow.ts';
import { DESKTOP, PHONE, signedIn, useBrowser } from '../test/support/pages.ts';
import { openReview, reviewPath } from '../test/support/review.ts';

const relay = useRelay({ env: { RELAY_N8N_URL: 'https://n8n.example' } });
const newPage = useBrowser();
const [INBOX] = EXAMPLES;
const IN_THE_DOCS = [
  'queue',
  'review',
  'review-phone',
  'run',
  'attention',
  'replay',
  'contract',
  'contract-sent',
  'application',
];

async function carryOn(runs) {
  const api = relay.api(INBOX);
  const more = { execution: { id: '4182', workflowId: 'inbox' } };
  await api.ai('classify', runs, more);
  await api.signOff('check', runs, more);
  await api.write('record', runs, more);
  await api.ai('reply', runs, more);
  await api.write('draft', runs, more);
}

async function playTwoDays() {
  relay.sim.model.always('ENQ-104', { kind: 'unlisted_category' });
  relay.sim.records.always(/crm.*ENQ-109/, { kind: 'error', status: 422 });
  const unsure = [];
  for (const mail of generateInbox({ seed: 3, enquiries: 70 })) {
    const { run } = (await relay.api(INBOX).intake({ input: { mail: rawMail(mail) } })).relay;
    await carryOn([run]);
    if (mail.kind === 'unsure') unsure.push(run);
    relay.advance(55 * MINUTE);
  }
  return unsure;
}

test('take the screenshots', async () => {
  const unsure = await playTwoDays();
  const person = await signedIn(relay, INBOX.slug, ['reviewer', 'operator'], 'Demo Reviewer');
  const [waiting, decided] = unsure.slice(-2);
  const review = await openReview(relay, person, decided);
  relay.advance(40_000);
  await review.send('approve', { 'value-category': 'quote', reason: 'They want a price first.' });
  await carryOn([decided]);
  const [{ id: invalid }] = await relay.sql("select id from runs where attention = 'invalid'");
  const pages = {
    queue: '/app/review',
    review: await reviewPath(relay, waiting),
    decided: review.path,
    run: `/app/runs/${decided}`,
    'run-invalid': `/app/runs/${invalid}`,
    close: `/app/runs/${invalid}/close`,
    runs: '/app/runs',
    attention: '/app/attention',
    replay: '/app/replay?standing=attention',
    processes: '/app/processes',
    redaction: '/app/redaction',
  };
  const shots = Object.entries(pages).map(([name, path]) => ({ name, path, person }));
  const documents = {
    contract: [EXAMPLES[1], 'contracts', (await generateContracts({ seed: 1, count: 3 }))[2]],
    application: [
      EXAMPLES[2],
      'applications',
      (await generateApplicants({ seed: 1, count: 8 }))[7],
    ],
  };
  for (const [name, [example, folder, file]] of Object.entries(documents)) {
    const api = relay.api(example);
    relay.sim.drop.put(folder, file);
    const { run } = (await api.fromSource()).results[0].relay;
    await api.ai(example.ai, run);
    await api.signOff(example.signOff, run);
    const reviewer = await signedIn(relay, example.slug, ['reviewer'], 'Demo Reviewer');
    shots.push(
      { name, path: await reviewPath(relay, run), person: reviewer, isLong: true },
      {
        name: `${name}-sent`,
        path: `/app/runs/${run}/sent/${example.ai}`,
        person: reviewer,
        isLong: true,
      },
    );
  }
  relay.advance(HOUR / 4);

  const folder = process.env.SCREENSHOTS_TO;
  const screens = { '': { viewport: DESKTOP }, '-phone': { viewport: PHONE, colorScheme: 'dark' } };
  for (const [suffix, options] of Object.entries(screens)) {
    const page = await newPage(options);
    for (const shot of shots.filter(({ name }) => folder ?? IN_THE_DOCS.includes(name + suffix))) {
      await shot.person.open(page, shot.path);
      const path = join(folder ?? packageFile('..', 'docs', 'images'), `${shot.name}${suffix}.png`);
      await page.screenshot({ path, fullPage: Boolean(folder) || !shot.isLong });
    }
  }
});
