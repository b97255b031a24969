export type Match = string | RegExp;

export interface Scriptable<Behaviour> {
  /** The next matching requests get these behaviours in turn; normal service follows. */
  script(match: Match, ...behaviours: Behaviour[]): void;
  /** Every matching request gets this behaviour, unless a script has one for it. */
  always(match: Match, behaviour: Behaviour): void;
  /** Returns to normal service. What was recorded stays. */
  reset(): void;
}

export function matches(text: string, match: Match): boolean {
  // Unlike `test`, `search` keeps no position in a global expression.
  return typeof match === 'string' ? text.includes(match) : text.search(match) !== -1;
}

export function createScript<Behaviour>() {
  let queued: { match: Match; behaviours: Behaviour[] }[] = [];
  let standing: { match: Match; behaviour: Behaviour }[] = [];

  const controls: Scriptable<Behaviour> = {
    script: (match, ...behaviours) => void queued.push({ match, behaviours }),
    always: (match, behaviour) => void standing.push({ match, behaviour }),
    reset() {
      queued = [];
      standing = [];
    },
  };

  function next(text: string): Behaviour | undefined {
    const rule = queued.find((each) => each.behaviours.length > 0 && matches(text, each.match));
    return rule?.behaviours.shift() ?? standing.findLast((s) => matches(text, s.match))?.behaviour;
  }

  return { controls, next };
}
