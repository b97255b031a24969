// A page confirms what was just done by a word in its address, so no text can be put there.
const MESSAGES = {
  approved: 'You approved the last item.',
  changed: 'You approved the last item with your changes.',
  rejected: 'You rejected the last item.',
  signed: 'You signed the last item. It now needs a second person.',
  replayed: 'The replay has started. n8n is continuing the runs.',
  found: 'The write is recorded as done, and the run is continuing.',
  reissued: 'The write will be sent again.',
  contested: 'The contest is recorded, and is waiting for a different reviewer.',
  closed: 'The run is closed.',
  extended: 'The sign-off has more time, and its reviewers will be reminded.',
  resent: 'The events are being sent again.',
  stopped: 'The process is stopped. New work is accepted and held.',
  resumed: 'The process is running, and held work is continuing.',
};

interface DoneProps {
  what: string | undefined;
  sentences?: Record<string, string>;
}

export function Done({ what = '', sentences = MESSAGES }: DoneProps) {
  const message = new Map(Object.entries(sentences)).get(what);
  return message ? (
    <p class="notice" role="status">
      {message}
    </p>
  ) : null;
}
