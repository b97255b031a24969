export { type Mailer, createMailer } from './mailer.ts';
