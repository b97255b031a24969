import { signedStep } from '../../src/clients/index.ts';
import { modelValueOf } from '../../src/ledger/index.ts';
import { formFrom } from '../../src/pages/review/answer-form.tsx';
import { withQuotes } from '../../src/pages/review/passages.ts';
import { borrowDocument } from '../../src/steps/index.ts';
import { firstOptions } from './relay.ts';

export async function reviewPath(relay, runId) {
  const [{ id }] = await relay.sql('select id from sign_offs where run_id = $1', [runId]);
  return `/app/review/${id}`;
}

/** Opens a run's review over HTTP. `send` posts its form, with the model's answer unless changed. */
export async function openReview(relay, person, runId) {
  const [{ slug }] = await relay.sql(
    'select slug from runs join processes on processes.id = process_id join clients on clients.id = client_id where runs.id = $1',
    [runId],
  );
  const stored = await relay.owner.ledger.load(await relay.owner.directory.bySlug(slug), runId);
  const run = await borrowDocument(relay.owner, stored);
  const step = signedStep(run.version, { of: [...run.signOffs.values()][0].answerStep });
  const path = await reviewPath(relay, runId);
  const { hidden, html } = await person.get(path);
  const form = {
    ...hidden,
    ...formFrom(step.signed.list, {
      ...firstOptions(step),
      ...withQuotes(run, modelValueOf(run, step)),
    }),
  };
  return {
    path,
    html,
    form,
    send: (action, changes) => person.post(path, { ...form, action, ...changes }),
  };
}
