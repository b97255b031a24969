import type { Process } from '../clients/index.ts';
import { type JsonObject, valueAt } from '../support/index.ts';

export function asIdentifier(text: string): string {
  return text.trim().normalize().toLowerCase();
}

/** Whose a run is: its subject and reference fields, and where a mail is from or wants replies. */
export function identifiersIn(process: Process, input: JsonObject): string[] {
  return process.input.list
    .flatMap((field) => {
      if (field.type === 'mail')
        return ['from', 'replyTo'].map((part) => valueAt(input, [field.name, part]));
      const identifies = field.type === 'text' && (field.is_reference || field.is_subject);
      return identifies ? input[field.name] : [];
    })
    .flatMap((value) => (typeof value === 'string' && asIdentifier(value)) || []);
}
