export { mailSchema, type Mail, type MailKind } from './mail.ts';
export { readMail, type MailSource, type ReadMail } from './read-mail.ts';
