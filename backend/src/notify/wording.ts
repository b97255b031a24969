import type { Kind } from './notices.ts';

/** What a message says. An escalation is an expiry, told to someone who is not asked to review. */
export type Topic = Kind | 'escalated';

/** All that a message is made from, so it cannot hold a key, a subject or a value. */
export interface Line {
  title: string;
  count: number;
  sampleId: string;
}

export interface Message {
  subject: string;
  text: string;
}

interface Wording {
  one: string;
  many: string;
  advice: string;
  list: string;
  /** Where a single item has a page of its own. */
  item?: string;
}

const REVIEW = { list: '/app/review', item: '/app/review/' };
const OVERDUE = { one: 'sign-off is overdue', many: 'sign-offs are overdue' };

const WORDING: Record<Topic, Wording> = {
  requested: {
    one: 'new sign-off is waiting',
    many: 'new sign-offs are waiting',
    advice: 'Sign in to review:',
    ...REVIEW,
  },
  due_soon: {
    one: 'sign-off is due soon',
    many: 'sign-offs are due soon',
    advice: 'Sign in to review:',
    ...REVIEW,
  },
  overdue: {
    ...OVERDUE,
    advice: 'Nothing has been decided, and nothing will be until a person signs:',
    ...REVIEW,
  },
  escalated: {
    ...OVERDUE,
    advice: 'Nothing has been decided. Ask a reviewer to sign, or allow more time:',
    list: '/app/attention',
  },
  attention: {
    one: 'run needs attention',
    many: 'runs need attention',
    advice: 'Sign in to see the cause and the remedy:',
    list: '/app/attention',
    item: '/app/runs/',
  },
  landed: {
    one: 'update has been made',
    many: 'updates have been made',
    advice: 'There is nothing to do. The record is here:',
    list: '/app/',
    item: '/app/runs/',
  },
};

const MOST_LINES = 20;

const oneLine = (title: string) => title.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
const total = (lines: { count: number }[]) => lines.reduce((sum, { count }) => sum + count, 0);
const figure = (count: number) => count.toLocaleString('en-GB');

/** Undefined when there is nothing to say. */
export function compose(
  topic: Topic,
  lines: Line[],
  { clientName, baseUrl }: { clientName: string; baseUrl: string },
): Message | undefined {
  const [first] = lines;
  if (!first) return undefined;
  const { one, many, advice, list, item } = WORDING[topic];
  const count = total(lines);
  const subject = `${oneLine(clientName)}: ${figure(count)} ${count === 1 ? one : many}`;
  const link = baseUrl + (count === 1 && item ? item + first.sampleId : list);
  return { subject, text: `${subject}.\n\n${breakdown(lines)}\n\n${advice}\n${link}\n` };
}

function breakdown(lines: Line[]): string {
  const largestFirst = [...Map.groupBy(lines, ({ title }) => oneLine(title))]
    .map(([title, same]) => ({ title, count: total(same) }))
    .sort((a, b) => b.count - a.count || a.title.localeCompare(b.title));
  const shown = largestFirst.slice(0, MOST_LINES);
  const others = largestFirst.slice(MOST_LINES);
  if (others.length > 0) shown.push({ title: 'Others', count: total(others) });
  return shown.map(({ title, count }) => `- ${title}: ${figure(count)}`).join('\n');
}
