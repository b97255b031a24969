import { attentionRoutes } from './console/attention.tsx';
import { processRoutes } from './console/processes.tsx';
import { redactionPreviewRoutes } from './console/redaction-preview.tsx';
import { remedyRoutes } from './console/remedy-routes.tsx';
import { replayRoutes } from './console/replay.tsx';
import { runPageRoutes } from './console/run-page.tsx';
import { runListRoutes } from './console/runs.tsx';
import { settleRoutes } from './console/settle.tsx';
import { sectionsFor } from './kit/masthead.tsx';
import { oversightRoutes } from './oversight/routes.ts';
import { to } from './paths.ts';
import { queueRoutes } from './review/queue.tsx';
import { reviewRoutes } from './review/review-routes.tsx';
import { whatWasSentRoutes } from './review/what-was-sent.tsx';
import { rightsRoutes } from './rights/routes.ts';
import type { Site } from './site.tsx';

/** The pages about work. Those about accounts are in `account/`. */
export function workRoutes(site: Site): void {
  site.get('/', ({ visitor }) => to(sectionsFor(visitor)[0]?.path ?? '/account'));
  const review = [queueRoutes, reviewRoutes, whatWasSentRoutes, redactionPreviewRoutes];
  const operate = [
    attentionRoutes,
    runListRoutes,
    runPageRoutes,
    remedyRoutes,
    replayRoutes,
    rightsRoutes,
    settleRoutes,
    processRoutes,
    oversightRoutes,
  ];
  for (const addRoutes of [...review, ...operate]) addRoutes(site);
}
