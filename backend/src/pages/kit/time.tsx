import type { Client } from '../../clients/index.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../support/index.ts';
import { useViewing } from './viewing.ts';

const formats = new Map<string, Intl.DateTimeFormat>();

/** A moment on the client's own clock. */
export function Moment({ at, client }: { at: Date; client: Client }) {
  const timeZone = client.policy.time_zone;
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en-GB', { timeZone, dateStyle: 'medium', timeStyle: 'short' });
  formats.set(timeZone, format);
  return <time dateTime={at.toISOString()}>{format.format(at)}</time>;
}

const relative = new Intl.RelativeTimeFormat('en-GB');

export function Relative({ at }: { at: Date }) {
  const ahead = at.getTime() - useViewing().now.getTime();
  return <time dateTime={at.toISOString()}>{inWords(ahead)}</time>;
}

function inWords(ahead: number): string {
  const distance = Math.abs(ahead);
  if (distance < MINUTE) return ahead > 0 ? 'in under a minute' : 'just now';
  if (distance < HOUR) return relative.format(Math.trunc(ahead / MINUTE), 'minute');
  if (distance < 2 * DAY) return relative.format(Math.trunc(ahead / HOUR), 'hour');
  return relative.format(Math.trunc(ahead / DAY), 'day');
}

export function duration(milliseconds: number): string {
  if (milliseconds < SECOND) return `${milliseconds} ms`;
  if (milliseconds < 2 * MINUTE) return `${Math.round(milliseconds / SECOND)} s`;
  return `${Math.round(milliseconds / MINUTE)} min`;
}
