import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { RelayError } from '../support/index.ts';
import { bindCredentials, parseCanvas } from './n8n-canvas.ts';
import { editorReply, type N8nRequest } from './n8n-session.ts';

const identified = z.object({ id: z.string() });
const credentialEntry = identified.extend({ name: z.string(), type: z.string() });
const workflowEntry = identified.extend({ name: z.string(), isArchived: z.boolean() });

const execution = identified.extend({
  status: z.string(),
  mode: z.string(),
  startedAt: z.string().nullable(),
  stoppedAt: z.string().nullable(),
  data: z.unknown().optional(),
});
export type N8nExecution = z.infer<typeof execution>;

const publication = editorReply(
  z.object({
    status: z.enum(['in_progress', 'published', 'partial', 'failed', 'not_published']),
    triggers: z.array(z.object({ errorMessage: z.string().nullable() })),
  }),
);

/** n8n tries a trigger five times, with growing pauses, before it reports a failure. */
const PUBLICATION_MS = 120_000;

export interface N8nCredential {
  name: string;
  type: string;
  data: Record<string, unknown>;
}

export function createN8nApi(request: N8nRequest) {
  async function list<Entry>(
    resource: string,
    entry: z.ZodType<Entry>,
    filter: Record<string, string> = {},
  ): Promise<Entry[]> {
    const page = z.object({ data: z.array(entry), nextCursor: z.string().nullable() });
    const query = new URLSearchParams({ ...filter, limit: '100' });
    const entries: Entry[] = [];
    for (;;) {
      const path = `/api/v1/${resource}?${query.toString()}`;
      const { data, nextCursor } = page.parse(await request('GET', path));
      entries.push(...data);
      if (!nextCursor) return entries;
      query.set('cursor', nextCursor);
    }
  }

  /** n8n answers 200 at once, and only then starts or stops the workflow's triggers. */
  async function changePublication(id: string, action: 'publish' | 'unpublish') {
    await request('POST', `/api/v1/workflows/${id}/${action}`, {});
    const deadline = Date.now() + PUBLICATION_MS;
    for (;;) {
      const reply = await request('GET', `/rest/workflows/${id}/publication-status`);
      const { status, triggers } = publication.parse(reply).data;
      if (status === (action === 'publish' ? 'published' : 'not_published')) return;
      if (status !== 'in_progress' || Date.now() > deadline) {
        const reasons = triggers.flatMap(({ errorMessage }) => errorMessage ?? []);
        throw new RelayError(
          'publication_failed',
          [`n8n could not ${action} workflow ${id} (status: ${status}).`, ...reasons].join(' '),
          'Check that its triggers can reach their services, then try again.',
        );
      }
      await sleep(200);
    }
  }

  return {
    request,

    /** Creates the credential, or updates the one of that name and type. Returns its id. */
    async saveCredential(credential: N8nCredential): Promise<string> {
      const existing = (await list('credentials', credentialEntry)).find(
        ({ name, type }) => name === credential.name && type === credential.type,
      );
      const saved = existing
        ? await request('PATCH', `/api/v1/credentials/${existing.id}`, credential)
        : await request('POST', '/api/v1/credentials', credential);
      return identified.parse(saved).id;
    },

    /** Creates the workflow, or updates the one of that name. Returns its id once it is live. */
    async publishCanvas(canvasJson: unknown): Promise<string> {
      const credentials = await list('credentials', credentialEntry);
      const canvas = bindCredentials(parseCanvas(canvasJson), credentials);
      const existing = (await list('workflows', workflowEntry)).find(
        ({ name, isArchived }) => name === canvas.name && !isArchived,
      );
      // Only this makes triggers subscribe again, which they must if n8n's address has changed.
      if (existing) await changePublication(existing.id, 'unpublish');
      const saved = existing
        ? await request('PUT', `/api/v1/workflows/${existing.id}?publishIfActive=false`, canvas)
        : await request('POST', '/api/v1/workflows', canvas);
      const { id } = identified.parse(saved);
      await changePublication(id, 'publish');
      return id;
    },

    unpublish: (id: string): Promise<void> => changePublication(id, 'unpublish'),

    /** The workflow's saved executions, newest first. n8n leaves out those still running. */
    executions(filter: { workflowId: string; includeData?: boolean }): Promise<N8nExecution[]> {
      const { workflowId, includeData = false } = filter;
      return list('executions', execution, { workflowId, includeData: String(includeData) });
    },
  };
}

export type N8nApi = ReturnType<typeof createN8nApi>;
