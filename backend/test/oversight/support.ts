import { generateApplicants } from '../../../sim/index.ts';
import { exampleFiles } from '../support/example-files.ts';
import { EXAMPLES, newReference } from '../support/examples.ts';

export const SCREENING = EXAMPLES.find(({ process }) => process === 'screening');
export const api = (relay, slug = SCREENING.slug) => relay.api({ ...SCREENING, slug });

/** The example's folder under another slug, with some text replaced. */
export const screeningFiles = (slug, ...edits) =>
  exampleFiles(SCREENING, [/^client: .*/m, `client: ${slug}`], ...edits);

/** The simulator's sixty applicants, taken from the store, each with its run's id. */
export async function takeInApplicants(relay) {
  const applicants = await generateApplicants({ seed: 1, count: 60 });
  for (const applicant of applicants) relay.sim.drop.put('applications', applicant);
  while ((await api(relay).fromSource()).more);
  const client = await relay.owner.directory.bySlug(SCREENING.slug);
  const rows = await relay.sql('select id from runs order by id');
  const runs = await Promise.all(rows.map(({ id }) => relay.owner.ledger.load(client, id)));
  return runs.map((run) => {
    const { input } = run.content.get('input');
    const applicant = applicants.find(({ reference }) => reference === input.application);
    return { ...applicant, id: run.record.id, input };
  });
}

/** One application, as far as the review queue. `ratings` are the model's. */
export async function applied(relay, slug, fields = {}, ratings = {}) {
  const { key, input } = SCREENING.item(newReference());
  relay.sim.model.script(key, { kind: 'answer', value: ratings });
  const { run } = (await api(relay, slug).intake({ key, input: { ...input, ...fields } })).relay;
  await api(relay, slug).ai('assess', run);
  await api(relay, slug).signOff('decide', run);
  return { run, key };
}
