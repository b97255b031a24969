import type { Site } from '../site.tsx';
import { contestRoutes } from './contest.tsx';
import { recordRoutes } from './record.tsx';
import { subjectRoutes } from './subject.tsx';

export function rightsRoutes(site: Site): void {
  for (const addRoutes of [recordRoutes, contestRoutes, subjectRoutes]) addRoutes(site);
}
