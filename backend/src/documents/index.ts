export { cleanLine } from './clean-text.ts';
export { type Document, type ReadFile, fileSchema } from './document.ts';
export type { ReadMail } from './interpret-mail.ts';
export { LIMITS, checkLimit } from './limits.ts';
export { type Mail, type MailKind, mailSchema } from './mail.ts';
export { readAttachments } from './read-attachments.ts';
export { mailAsDocument, readDocument, readMailOrDocument } from './read-document.ts';
export { type MailSource, readMail } from './read-mail.ts';
