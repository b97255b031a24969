import { z } from 'zod';

// What the nodes and the backend say to each other. The OpenAPI document is generated from it.

export const API_VERSION = 1;
export const MAX_ITEMS_PER_REQUEST = 500;
export const MAX_REQUEST_BYTES = 96 * 1024 * 1024;

const name = z.string().min(1).max(64);
const mode = z.enum(['live', 'test']);
const values = z.record(z.string(), z.unknown());
const batchOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item).min(1).max(MAX_ITEMS_PER_REQUEST);
const resultsOf = <Result extends z.ZodType>(result: Result) =>
  z.object({ results: z.array(result).describe('One result per item, in the order sent.') });

const problem = z
  .object({ code: z.string(), message: z.string(), suggestion: z.string() })
  .describe('A cause and what to do next. It never quotes content.')
  .meta({ id: 'Problem' });

export const errorResponse = z.object({ error: problem }).meta({ id: 'ErrorResponse' });

const envelope = z.object({ run: z.string(), process: z.string(), mode }).meta({ id: 'Envelope' });

const failed = z.object({ outcome: z.literal('failed'), error: problem }).meta({ id: 'Failed' });

const working = z
  .object({ outcome: z.literal('working') })
  .describe('The work goes on. Send the item again to wait for its result.')
  .meta({ id: 'Working' });

const execution = z
  .object({ id: z.string().max(64), workflowId: z.string().max(64) })
  .describe('The n8n execution, recorded so that an operator can find it. It is never identity.');

export const identityResponse = z
  .object({
    apiVersion: z.number(),
    client: z.object({ slug: z.string(), name: z.string() }),
    scopes: z.array(z.string()),
  })
  .meta({ id: 'IdentityResponse' });

const field = z
  .object({
    name: z.string(),
    label: z.string(),
    type: z.enum(['text', 'number', 'boolean', 'date', 'choice', 'mail', 'file', 'passage']),
    required: z.boolean(),
    options: z.array(z.object({ name: z.string(), label: z.string() })).optional(),
  })
  .meta({ id: 'Field' });

export const catalogueResponse = z
  .object({
    processes: z.array(
      z.object({
        name: z.string(),
        title: z.string(),
        input: z.array(field),
        steps: z.array(
          z.object({
            name: z.string(),
            title: z.string(),
            kind: z.enum(['ai', 'signoff', 'write']),
            fields: z.array(field).describe('What the step takes from the canvas.'),
            categories: z.array(z.object({ name: z.string(), label: z.string() })).optional(),
            delivery: z.enum(['send', 'claim']).optional(),
          }),
        ),
      }),
    ),
  })
  .meta({ id: 'CatalogueResponse' });

export const intakeRequest = z
  .object({
    process: name,
    mode,
    execution: execution.optional(),
    items: batchOf(
      z.object({
        key: z
          .unknown()
          .optional()
          .describe('Text or a number. A mail or a file supplies its own.'),
        input: values.describe(
          'A value per input field. A file is `{"name", "mimeType", "content": base64}`. A mail is `{"raw": base64}`, or `{"parsed": item, "attachments": [file]}` for the item of a mail trigger.',
        ),
      }),
    ),
  })
  .meta({ id: 'IntakeRequest' });

const runItem = z
  .object({
    outcome: z.enum(['work', 'done', 'set_aside']),
    relay: envelope,
    key: z.string().optional(),
    input: values.optional().describe('The stored input. Absent once retention has removed it.'),
    reason: problem.optional(),
  })
  .meta({ id: 'RunItem' });

export const intakeResponse = resultsOf(z.union([runItem, working, failed])).meta({
  id: 'IntakeResponse',
});

export const sourceRequest = z
  .object({ process: name, mode, execution: execution.optional() })
  .meta({ id: 'SourceRequest' });

export const sourceResponse = z
  .object({
    results: z.array(z.union([runItem, failed])).describe('One for each new document.'),
    more: z.boolean().describe('More are waiting. Ask again.'),
  })
  .meta({ id: 'SourceResponse' });

export const lookupRequest = z
  .object({ items: batchOf(z.object({ run: z.string() })) })
  .meta({ id: 'LookupRequest' });

const stepCall = {
  process: name,
  step: name,
  testOnly: z.boolean().default(false).describe('Refuse live runs. The editor sets it.'),
  execution: execution.optional(),
};

const stepItem = z.object({
  run: z.string(),
  fields: values.optional().describe('Stored when the step first starts, and ignored after.'),
});

export const stepRequest = z
  .object({ ...stepCall, items: batchOf(stepItem) })
  .meta({ id: 'StepRequest' });

export const aiResponse = resultsOf(
  z.union([
    z.object({
      outcome: z.enum(['usable', 'needs_person', 'invalid', 'skipped']),
      relay: envelope,
      value: values.optional().describe('The effective value. Only a usable answer has one.'),
      category: z.string().optional(),
      reason: problem.optional(),
    }),
    working,
    failed,
  ]),
).meta({ id: 'AiResponse' });

export const signOffResponse = resultsOf(
  z.union([
    z.object({
      outcome: z.enum(['cleared', 'rejected', 'pending']),
      relay: envelope,
      of: z.string().describe('The AI step whose answer is signed.'),
      value: values.optional().describe('The effective value, once cleared.'),
      decision: z.enum(['approved', 'changed', 'rejected']).optional(),
      reason: problem.optional(),
    }),
    failed,
  ]),
).meta({ id: 'SignOffResponse' });

export const writeResponse = resultsOf(
  z.union([
    z.object({
      outcome: z.enum(['written', 'go', 'already_written', 'held', 'skipped']),
      relay: envelope,
      targetId: z.string().optional(),
      body: values.optional().describe('With `go`, what to write. In a test run, what would be.'),
      claim: z.object({ token: z.string(), key: z.string(), deadline: z.string() }).optional(),
      reason: problem.optional(),
    }),
    working,
    failed,
  ]),
).meta({ id: 'WriteResponse' });

export const claimRequest = z
  .object({
    ...stepCall,
    claimant: z
      .string()
      .min(16)
      .max(128)
      .describe('Random, and the same only when the caller retries a request whose reply it lost.'),
    items: batchOf(stepItem),
  })
  .meta({ id: 'ClaimRequest' });

export const confirmRequest = z
  .object({
    ...stepCall,
    items: batchOf(
      z.object({ run: z.string(), token: z.string(), targetId: z.string().optional() }),
    ),
  })
  .meta({ id: 'ConfirmRequest' });

const eventType = z.enum(['run.decided', 'run.replayed', 'run.stalled']);
const listenerUrl = z.url({ protocol: /^https?$/ }).max(2000);

export const subscribeRequest = z
  .object({ url: listenerUrl, process: name, mode, events: z.array(eventType).min(1) })
  .meta({ id: 'SubscribeRequest' });

export const subscribeResponse = z
  .object({
    secret: z.string().describe('`whsec_` and base64. The same for as long as the URL is.'),
  })
  .meta({ id: 'SubscribeResponse' });

export const unsubscribeRequest = z.object({ url: listenerUrl }).meta({ id: 'UnsubscribeRequest' });

export const eventMessage = z
  .object({
    type: eventType,
    timestamp: z.string(),
    data: z.object({ process: z.string(), mode, runs: z.array(z.string()) }),
  })
  .describe('Posted to a subscribed URL, signed as Standard Webhooks specifies.')
  .meta({ id: 'EventMessage' });
