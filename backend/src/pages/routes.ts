import { to } from './paths.ts';
import { queueRoutes } from './review/queue.tsx';
import { reviewRoutes } from './review/review-routes.tsx';
import type { Site } from './site.tsx';

/** The pages about work. Those about accounts are in `account/`. */
export function workRoutes(site: Site): void {
  site.get('/', () => to('/review'));
  for (const addRoutes of [queueRoutes, reviewRoutes]) addRoutes(site);
}
