import type { FastifyRequest } from 'fastify';
import type { StepCall } from '../steps/index.ts';
import type { Admission } from './admission.ts';

const keyOf = ({ client, process, step, run, testOnly, execution }: StepCall) =>
  JSON.stringify([client.id, process, step, run, testOnly, execution]);

/**
 * For a step that may outlast its request. An execution that asks again waits on its first call, so
 * that waiting takes no more room however long it lasts.
 */
export function slowSteps<Result>(
  admission: Admission,
  start: (call: StepCall) => Promise<Result>,
) {
  const carriedOn = new Map<string, Promise<Result>>();

  return (request: FastifyRequest) =>
    (call: StepCall): Promise<Result> => {
      const joined = carriedOn.size > 0 && carriedOn.get(keyOf(call));
      if (joined) return joined;
      const work: Promise<Result> = admission.track(request, start(call), () => {
        const key = keyOf(call);
        const forget = () => carriedOn.delete(key);
        carriedOn.set(key, work);
        work.then(forget, forget);
      });
      return work;
    };
}
