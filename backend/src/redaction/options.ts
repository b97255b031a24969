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
}

export interface Rules {
  names: readonly string[];
  profile: Profile;
  keep: readonly Keepable[];
}

export function rulesFrom({ names, profile = DEFAULT_PROFILE, keep }: RedactionOptions): Rules {
  return { names, profile, keep: keep ?? DEFAULT_KEEP[profile] };
}
