import { z } from 'zod';

export const notifySchema = z.strictObject({});
