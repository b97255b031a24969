export const MAX_CHUNK_ITEMS = 200;
export const MAX_CHUNK_BYTES = 8 * 1024 * 1024;

/** Splits entries into requests, in order. An entry above the byte limit travels alone. */
export function chunk<Entry extends { bytes: number }>(entries: Entry[]): Entry[][] {
  const chunks: Entry[][] = [];
  let bytes = 0;
  for (const entry of entries) {
    const last = chunks.at(-1);
    if (last && last.length < MAX_CHUNK_ITEMS && bytes + entry.bytes <= MAX_CHUNK_BYTES) {
      last.push(entry);
      bytes += entry.bytes;
    } else {
      chunks.push([entry]);
      bytes = entry.bytes;
    }
  }
  return chunks;
}
