import { type DestinationStream, type Logger, destination, pino } from 'pino';
import { RelayError, systemCodeOf } from './errors.ts';

export type Log = Logger;

/** Libraries quote what they were given in their messages, so only kind and place are logged. */
function describeError(error: unknown) {
  if (error instanceof RelayError) return error.problem;
  if (!(error instanceof Error)) return { type: typeof error };
  const afterMessage = error.stack?.slice(
    error.stack.indexOf(error.message) + error.message.length,
  );
  return {
    type: error.constructor.name,
    code: systemCodeOf(error),
    frames: afterMessage?.match(/(?<=^ +at ).+/gm),
  };
}

/** Log an error as `{ fault: error }`. */
export function createLog(
  level: string,
  stream: DestinationStream = destination({ dest: 2, sync: false }),
): Log {
  return pino(
    {
      level,
      serializers: { fault: describeError, err: describeError, req: () => null, res: () => null },
      hooks: {
        // Fastify and its plugins log `{ err }` with the error's own message beside it.
        logMethod(args, write) {
          const [first] = args;
          if (first instanceof Error) write.call(this, { fault: first }, 'fault');
          else if (first instanceof Object && 'err' in first) write.call(this, first, 'fault');
          else write.apply(this, args);
        },
      },
    },
    stream,
  );
}
