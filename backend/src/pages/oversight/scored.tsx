import type { Role } from '../../access/index.ts';
import { type ScoredProcess, scoredProcessesOf } from '../../oversight/index.ts';
import { to } from '../paths.ts';
import { type Scope, processIn } from '../scope.ts';
import type { Site, Visit } from '../site.tsx';
import { clientOfProcess, notFound } from '../visitor.ts';

/** The process that the address names, if it has criteria and the visitor has one of these roles. */
export async function findScored(
  site: Site,
  { visitor, params }: Visit,
  ...roles: Role[]
): Promise<ScoredProcess> {
  const id = Number(params.id);
  const scored = await scoredProcessesOf(site, [clientOfProcess(visitor, id, ...roles)]);
  const process = scored.find((each) => each.id === id);
  if (!process) throw notFound();
  return process;
}

/** A link for each process in the scope that has criteria. */
export async function linksToScored(site: Site, scope: Scope, path: string, label: string) {
  const mode = scope.mode === 'test' ? 'test' : undefined;
  return (await scoredProcessesOf(site, scope.clients)).map(({ id }) => (
    <a class="button" href={to(`${path}/${id}`, { mode })}>
      {label}: {processIn(scope, id).label}
    </a>
  ));
}
