import { partsOf } from './spellings.ts';

export const PROFILES = ['contract', 'person'] as const;
export type Profile = (typeof PROFILES)[number];

/** What a policy may leave readable. */
export const KEEPABLE = ['dates', 'sums', 'governing_law'] as const;
export type Keepable = (typeof KEEPABLE)[number];

export const DEFAULT_PROFILE: Profile = 'person';

export const DEFAULT_KEEP: Readonly<Record<Profile, readonly Keepable[]>> = {
  contract: KEEPABLE,
  person: ['dates', 'sums'],
};

export interface RedactionOptions {
  /** Names known to be in the text, such as a sender's or those on a matter record. */
  names: readonly string[];
  profile?: Profile | undefined;
  keep?: readonly Keepable[] | undefined;
  /** The client's own vocabulary, such as its product ranges. A known name is masked all the same. */
  harmless?: readonly string[] | undefined;
}

export interface Rules {
  names: readonly string[];
  profile: Profile;
  keep: readonly Keepable[];
  /** Folded words. */
  harmless: ReadonlySet<string>;
}

export function rulesFrom(options: RedactionOptions): Rules {
  const { names, profile = DEFAULT_PROFILE, keep = DEFAULT_KEEP[profile], harmless = [] } = options;
  return { names, profile, keep, harmless: new Set(harmless.flatMap(partsOf)) };
}
