// These stand in for what is on its way out, so that later rules cannot depend on how it was spelt.
// All are invisible characters, which `trace` has removed from the text itself.

export const CUT = '\u2060';
export const CONTACT = '\u2061';
export const NAME = '\u2062';
