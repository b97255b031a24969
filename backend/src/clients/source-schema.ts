import { z } from 'zod';
import { secret, url } from './connection-schema.ts';

const folder = z.strictObject({
  kind: z.literal('folder'),
  path: z.string().regex(/^\//, 'Give the folder’s whole path on the backend’s machine.'),
  settle_seconds: z
    .number()
    .min(0)
    .default(5)
    .describe('A file is left alone until it has stopped changing for this long.'),
});

const http = z.strictObject({
  kind: z.literal('http'),
  url,
  auth: z.strictObject({ bearer: secret }).optional(),
  timeout_seconds: z.number().positive().max(280).default(60),
});

export const sourceSchema = z.discriminatedUnion('kind', [folder, http]);

export type Source = z.infer<typeof sourceSchema>;
export type FolderSource = z.infer<typeof folder>;
export type HttpSource = z.infer<typeof http>;
