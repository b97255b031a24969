import { z } from 'zod';
import { errorResponse } from './contract.ts';
import type { Api, RouteParts } from './route.ts';

const OK = { status: 'ok' } as const;
const ok = z.object({ status: z.literal('ok') });

export function healthRoutes(api: Api, { database }: RouteParts): void {
  api.get(
    '/healthz',
    { schema: { summary: 'Say that the process is up', response: { 200: ok } } },
    () => OK,
  );

  const response = { 200: ok, 503: errorResponse };
  api.get(
    '/readyz',
    { schema: { summary: 'Say that the database answers too', response } },
    async () => {
      await database.query('select');
      return OK;
    },
  );
}
