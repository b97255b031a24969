import { randomFor } from '../../../sim/index.ts';

export interface Size {
  rounds: number;
  /** In each round: of the backend that stays awake, and of the other once it has woken. */
  kills: { awake: number; woken: number };
  /** A strike can miss its moment. With fewer than this, the campaign proves too little. */
  leastProcessFaults: number;
  mails: number;
  /** For each client that has a source. */
  documents: number;
  /** With none, n8n is not started. */
  mailsThroughN8n: number;
}

export const FULL_SIZE: Size = {
  rounds: 3,
  kills: { awake: 6, woken: 3 },
  leastProcessFaults: 30,
  mails: 4600,
  documents: 160,
  mailsThroughN8n: 100,
};

export const SHORT_SIZE: Size = {
  rounds: 1,
  kills: { awake: 2, woken: 0 },
  leastProcessFaults: 4,
  mails: 120,
  documents: 16,
  mailsThroughN8n: 0,
};

export type Moment = 'before_send' | 'after_commit' | 'in_model_call';

/** A moment in the life of one run. `lane` counts round the targets. */
export interface Aim {
  moment: Moment;
  lane: number;
}

export interface Strike {
  action: 'kill' | 'freeze';
  aims: Aim[];
}

export interface Round {
  /** What each of the two backends suffers, in order. */
  strikes: Strike[][];
  restartsN8n: boolean;
}

export const FAULT_KINDS = [
  'kill_before_send',
  'kill_after_commit',
  'freeze_before_send',
  'freeze_after_commit',
  'freeze_in_model_call',
  'restart_postgres',
  'restart_n8n',
  'drop_reply',
  'lag_search',
  'deliver_at_once',
] as const;

/** Kills alternate between two moments, so with an odd number of lanes every pairing comes up. */
export function planRounds(seed: number, size: Size, lanes: number): Round[] {
  const random = randomFor(seed, 'plan');
  let turn = random.below(2 * lanes);
  const kills = (length: number) =>
    Array.from({ length }, (): Strike => {
      const moment = ++turn % 2 ? 'before_send' : 'after_commit';
      return { action: 'kill', aims: [{ moment, lane: turn % lanes }] };
    });

  return Array.from({ length: size.rounds }, (_, round) => {
    // A freeze is slow, so one catches many runs.
    const aims: Aim[] = [
      { moment: 'in_model_call', lane: 0 },
      ...Array.from({ length: lanes }, (_, lane): Aim => ({ moment: 'after_commit', lane })),
      { moment: 'before_send', lane: round % lanes },
    ];
    const freeze: Strike = { action: 'freeze', aims };
    const strikes = [[freeze, ...kills(size.kills.woken)], kills(size.kills.awake)];
    return {
      strikes: random.oneIn(2) ? strikes : strikes.toReversed(),
      restartsN8n: size.mailsThroughN8n > 0 && round === size.rounds - 1,
    };
  });
}
