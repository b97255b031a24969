/** The word, in the letter case of the one that it replaces. */
export function inCaseOf(old: string, word: string): string {
  if (old === old.toLowerCase()) return word.toLowerCase();
  return old === old.toUpperCase()
    ? word.toUpperCase()
    : word.charAt(0).toUpperCase() + word.slice(1);
}
