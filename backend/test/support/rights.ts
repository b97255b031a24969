import { contestDecision } from '../../src/rights/index.ts';
import { EXAMPLES, newReference } from './examples.ts';

export const SCREENING = EXAMPLES.find(({ slug }) => slug === 'brightline');
export const REPRESENTATIONS = 'I also ran the payroll of a fixture bakery in Łódź.';

/** An application with a name outside Latin-1, monitoring data and a field that is not allowed. */
export function application(more = {}) {
  const { key, input } = SCREENING.item(newReference());
  const email = `${key.toLowerCase()}@mail.example`;
  const extra = { name: 'Łukasz Próbka', email, ethnicity: 'Fixture group', shoe_size: '44' };
  return { key, input: { ...input, ...extra, ...more } };
}

/** Takes an application through to its end, with what the reviewer decides. */
export async function decidedRun(relay, changes = { outcome: 'decline' }, item = application()) {
  const { slug } = SCREENING;
  const api = relay.api(SCREENING);
  const { run: id } = (await api.intake(item)).relay;
  const load = async () => relay.owner.ledger.load(await relay.owner.directory.bySlug(slug), id);
  const run = {
    id,
    item,
    load,
    /** What the canvas does each time that it is entered. Gives each write's outcome. */
    async play() {
      await api.ai('assess', id);
      await api.signOff('decide', id);
      const outcomes = [];
      for (const step of ['update', 'invite', 'decline'])
        outcomes.push((await api.write(step, id)).outcome);
      return outcomes;
    },
    sent: (collection) =>
      relay.sim.records
        .list(collection)
        .map(({ body }) => body)
        .filter((body) => JSON.stringify(body).includes(item.key)),
    async contest(representations = REPRESENTATIONS) {
      const current = await load();
      const { personId } = await relay.reviewerSession(slug);
      const signOffId = current.signOffs.get('decide').id;
      return contestDecision(relay.owner, current, { signOffId, representations, personId });
    },
    decide: (values, who) => relay.decide(slug, id, values, who && `${who}@${slug}.example`),
  };
  await run.play();
  await run.decide(changes);
  await run.play();
  return run;
}
