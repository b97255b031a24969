import type { Visit } from '../site.tsx';

const TYPES = { json: 'application/json; charset=utf-8', pdf: 'application/pdf' };

/** The name stays in the browser's history, so it holds no content. */
export function download(
  { reply }: Visit,
  name: string,
  format: keyof typeof TYPES,
  bytes: Buffer,
) {
  reply.type(TYPES[format]);
  reply.header('content-disposition', `attachment; filename="${name}.${format}"`);
  return bytes;
}
