import { RelayError } from '../support/index.ts';

export const LIMITS = {
  bytes: { most: 50 * 1024 * 1024, of: 'bytes (50 MB)' },
  // The MIME parser's cost is per line. 50 MB of base64 is 690,000 lines.
  lines: { most: 1_000_000, of: 'lines' },
  headerBytes: { most: 256 * 1024, of: 'bytes of headers' },
  parts: { most: 1_000, of: 'MIME parts' },
  partDepth: { most: 32, of: 'levels of MIME parts' },
  attachedMessages: { most: 50, of: 'attached messages' },
  attachedDepth: { most: 5, of: 'levels of attached messages' },
  bodyCharacters: { most: 2_000_000, of: 'characters of text or HTML' },
  htmlElements: { most: 50_000, of: 'HTML elements' },
  // Converting a line costs once for each quote or list around it.
  htmlIndents: { most: 1_000_000, of: 'indents (lines times the quotes and lists around them)' },
  htmlDepth: { most: 256, of: 'levels of HTML elements' },
  attachments: { most: 50, of: 'attachments to read' },
  pages: { most: 2_000, of: 'pages' },
  scannedPages: { most: 500, of: 'scanned pages' },
  pixels: { most: 150_000_000, of: 'pixels in one picture' },
  expandedBytes: { most: 100 * 1024 * 1024, of: 'bytes (100 MB) in one part, once expanded' },
  characters: { most: 10_000_000, of: 'characters of text' },
};

export type Limit = keyof typeof LIMITS;

export function tooLarge(limit: Limit): RelayError {
  const { most, of } = LIMITS[limit];
  return new RelayError(
    'too_large',
    `The mail or file has more than ${most.toLocaleString('en-GB')} ${of}.`,
    'Read it yourself, or ask the sender for it in smaller parts.',
  );
}

export function checkLimit(limit: Limit, amount: number): void {
  if (amount > LIMITS[limit].most) throw tooLarge(limit);
}

export type Spend = (limit: Limit, amount: number) => void;

/** Running totals for one mail, so that attached messages share its limits and do not multiply them. */
export function createAllowance(): Spend {
  const spent = new Map<Limit, number>();
  return (limit, amount) => {
    const total = (spent.get(limit) ?? 0) + amount;
    spent.set(limit, total);
    checkLimit(limit, total);
  };
}
