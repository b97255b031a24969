import { parseTemplate } from '../clients/index.ts';
import type { Json } from '../support/index.ts';
import { readPath } from './paths.ts';

/** Text or a number that can tell one record from another. */
export function asIdentifier(value: Json): string | undefined {
  const text = typeof value === 'number' ? String(value) : value;
  return typeof text === 'string' && text.trim() !== '' && text.isWellFormed() ? text : undefined;
}

/**
 * Puts values in an address, encoded. `apply` has made sure that none is in the host. Undefined if
 * one is missing or only dots, which no encoding keeps from naming another path.
 */
export function fillAddress(address: string, values: Json): string | undefined {
  const pieces = parseTemplate(address).map((piece) => {
    if (typeof piece === 'string') return piece;
    const text = asIdentifier(readPath(values, piece.text));
    return text === undefined || /^\.+$/.test(text) ? undefined : encodeURIComponent(text);
  });
  return pieces.includes(undefined) ? undefined : pieces.join('');
}
