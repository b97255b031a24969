export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Passed in everywhere, so that tests can move time instead of waiting for it. */
export type Clock = () => Date;

export const systemClock: Clock = () => new Date();

export function after(start: Date, milliseconds: number): Date {
  return new Date(start.getTime() + milliseconds);
}

export function millisecondsUntil(end: Date, now: Date): number {
  return end.getTime() - now.getTime();
}

/** The wait that a Retry-After header asks for, as seconds or as a date, up to a day. */
export function retryAfterMs(header: unknown, now: Date): number {
  if (typeof header !== 'string') return 0;
  const wait = Number(header) * SECOND || millisecondsUntil(new Date(header), now);
  return wait > 0 ? Math.min(wait, DAY) : 0;
}
