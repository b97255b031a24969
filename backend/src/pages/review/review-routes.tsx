import { signedStep } from '../../clients/index.ts';
import { type Decided, decide } from '../../signoff/decide.ts';
import { decisionsOn, findSignOff, listOpenSignOffs, roundsUpTo } from '../../signoff/index.ts';
import { borrowDocument } from '../../steps/index.ts';
import type { Errors } from '../kit/form.tsx';
import { to } from '../paths.ts';
import { recordView, scopeOf } from '../scope.ts';
import type { Answer, Fields, Site, Visit } from '../site.tsx';
import { clientOfProcess, notFound } from '../visitor.ts';
import { errorsFrom, valuesFrom } from './answer-form.tsx';
import { withPassages } from './passages.ts';
import { keptFilter, queueFilter } from './queue-filter.ts';
import { Review, isWithoutDocument, valueShown } from './review-page.tsx';
import { reviewTimer } from './review-timer.ts';

const LONGEST_REASON = 2000;
const WHAT_IS_MISSING = {
  reason_needed: 'Say why you are changing or rejecting the answer.',
  contest_unanswered: 'Say what you make of what the person says.',
  outcome_needed: 'A contest must end in an outcome. Correct the answer, say why, and approve it.',
};

export function reviewRoutes(site: Site): void {
  const { database, ledger, clock } = site;

  async function find({ visitor, params }: Visit) {
    const item = await findSignOff(database, params.id);
    const client = clientOfProcess(visitor, item?.processId, 'reviewer');
    const run = await ledger.load(client, item?.runId ?? '');
    const signOff = run.signOffs.get(item?.step ?? '');
    if (!signOff) throw notFound();
    return {
      run,
      signOff,
      timer: reviewTimer(site.masterKey, signOff.id, visitor.session.personId),
    };
  }

  async function open(visit: Visit) {
    const found = await find(visit);
    return { ...found, run: await borrowDocument(site, found.run) };
  }

  async function show(
    visit: Visit,
    attempt?: { form?: Fields; errors?: Errors; isLate?: boolean },
  ) {
    const { run, signOff, timer } = await open(visit);
    await recordView(site, visit.visitor, run);
    return (
      <Review
        {...attempt}
        run={run}
        signOff={signOff}
        decisions={await decisionsOn(database, run, signOff)}
        rounds={await roundsUpTo(database, run, signOff)}
        started={attempt?.form?.started ?? timer.start(clock())}
        query={visit.query}
      />
    );
  }

  /** The item after this one in the reviewer's queue, else the oldest, else the queue itself. */
  async function nextAddress(visit: Visit, done?: string): Promise<string> {
    const { run, signOff } = await find(visit);
    const query = { ...keptFilter(visit.query), mode: run.record.mode === 'test' ? 'test' : '' };
    const scope = await scopeOf(site, { ...visit, query }, 'reviewer');
    const filter = queueFilter(scope, visit, clock());
    const [later] = await listOpenSignOffs(database, filter, { limit: 1, after: signOff });
    const [next] = later ? [later] : await listOpenSignOffs(database, filter, { limit: 1 });
    return to(next && next.id !== signOff.id ? `/review/${next.id}` : '/review', {
      ...query,
      done,
    });
  }

  async function answer(visit: Visit, decided: Decided): Promise<Answer> {
    const { form } = visit;
    switch (decided.outcome) {
      case 'recorded':
        return nextAddress(visit, decided.isFinal ? decided.verdict : 'signed');
      case 'invalid':
        return [422, await show(visit, { form, errors: errorsFrom(decided.faults) })];
      case 'reason_needed':
      case 'contest_unanswered':
      case 'outcome_needed': {
        const errors = { reason: WHAT_IS_MISSING[decided.outcome] };
        return [422, await show(visit, { form, errors })];
      }
      default:
        return [409, await show(visit, { isLate: true })];
    }
  }

  site.get('/review/:id', show);
  site.get('/review/:id/next', nextAddress);

  site.post('/review/:id', async (visit) => {
    const { form, visitor } = visit;
    const { run, signOff, timer } = await open(visit);
    const reviewMs = timer.elapsedMs(form.started ?? '', clock());
    const allowed = isWithoutDocument(run) ? ['reject'] : ['approve', 'reject'];
    if (reviewMs === undefined || !allowed.includes(form.action ?? '')) {
      return answer(visit, { outcome: 'stale' });
    }
    const reason = form.reason?.trim() ?? '';
    if (reason.length > LONGEST_REASON) {
      const errors = { reason: `Keep the reason to ${LONGEST_REASON} characters.` };
      return [422, await show(visit, { form, errors })];
    }
    const step = signedStep(run.version, { of: signOff.answerStep });
    const fields = step.signed.list;
    const shown = valueShown(run, step, await decisionsOn(database, run, signOff));
    const values =
      form.action === 'reject' ? null : withPassages(run, fields, valuesFrom(fields, form), shown);
    const decision = { session: visitor.session, step: signOff.step, seen: form.seen ?? '' };
    return answer(visit, await decide(site, run, { ...decision, values, reason, reviewMs }));
  });
}
