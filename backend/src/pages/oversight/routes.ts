import type { Site } from '../site.tsx';
import { fairnessRoutes } from './fairness.tsx';
import { reviewerRoutes } from './reviewers.tsx';
import { shortlistRoutes } from './shortlist.tsx';
import { suppressionRoutes } from './suppressions.tsx';

export function oversightRoutes(site: Site): void {
  for (const addRoutes of [shortlistRoutes, reviewerRoutes, fairnessRoutes, suppressionRoutes]) {
    addRoutes(site);
  }
}
