import type { INodeExecutionData } from 'n8n-workflow';
import { z } from 'zod/v3';

import { zEnvelope, type zRunItem } from './api.gen';

const carriedEnvelope = zEnvelope.extend({
  step: z.string().optional(),
  claim: z.object({ token: z.string() }).optional(),
});

export type Envelope = z.infer<typeof carriedEnvelope>;
export type RunItem = z.infer<typeof zRunItem>;

export const envelopeOf = (item: INodeExecutionData): Envelope | undefined =>
  carriedEnvelope.safeParse(item.json.relay).data;

/** The item that both Relay Intake and Relay Trigger start a chain with. */
export const toRunJson = ({ relay, key, input }: RunItem) => ({ relay, key, input });
