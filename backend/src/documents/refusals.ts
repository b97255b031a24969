import { RelayError } from '../support/index.ts';

export function damaged(what: string): RelayError {
  return new RelayError(
    'incomplete',
    `${what} is damaged or cut short, so it cannot be read in full.`,
    'Ask the sender to send it again.',
  );
}

export function illegible(page: number): RelayError {
  return new RelayError(
    'incomplete',
    `Page ${page} is a picture that cannot be read: faint, handwritten or not in the Latin alphabet.`,
    'Read it yourself, or ask the sender for the original file or a clearer scan.',
  );
}

export function noText(): RelayError {
  return new RelayError(
    'no_readable_text',
    'The file is empty, or has no text that can be read.',
    'Look at it yourself, or ask the sender for the original file.',
  );
}

export function unknownFormat(): RelayError {
  return new RelayError(
    'unsupported_format',
    'The file is not a mail, a PDF, a word processor’s document, plain text or a picture.',
    'Save it as PDF or DOCX. If it is an archive, send the files in it one by one.',
  );
}
