export { parseMsg } from './msg/read-message.ts';
export type { OfficeText } from './passage.ts';
export { readPlainText } from './plain-text.ts';
export { readOffice } from './read-office.ts';
