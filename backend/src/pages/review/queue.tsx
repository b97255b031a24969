import { listOpenSignOffs } from '../../signoff/index.ts';
import { Page } from '../kit/layout.tsx';
import { nameOf } from '../kit/run-name.ts';
import { Relative } from '../kit/time.tsx';
import { Quoted } from '../kit/values.tsx';
import { to } from '../paths.ts';
import type { Site } from '../site.tsx';
import { clientOfProcess, clientsWhere } from '../visitor.ts';

export function queueRoutes(site: Site): void {
  site.get('/review', async ({ visitor, query }) => {
    const mode = query.mode === 'test' ? 'test' : 'live';
    const clients = clientsWhere(visitor, 'reviewer');
    const processIds = clients.flatMap(({ processes }) => processes.map(({ id }) => id));
    const open = await listOpenSignOffs(site.database, { processIds, mode, limit: 50 });
    const rows = await Promise.all(
      open.map(async (item) => {
        const client = clientOfProcess(visitor, item.processId, 'reviewer');
        return { item, run: await site.ledger.load(client, item.runId) };
      }),
    );
    const other = mode === 'live' ? 'test' : 'live';
    return (
      <Page title="To review">
        <h1>{mode === 'live' ? 'To review' : 'Test runs to review'}</h1>
        {rows.length === 0 ? (
          <p class="empty">Nothing is waiting for you.</p>
        ) : (
          <table>
            <thead>
              <tr>
                <th>Item</th>
                <th>Task</th>
                <th>Asked</th>
              </tr>
            </thead>
            <tbody>
              {rows.map(({ item, run }) => (
                <tr>
                  <td>
                    <a href={to(`/review/${item.id}`)}>
                      <Quoted>{nameOf(run)}</Quoted>
                    </a>
                  </td>
                  <td>{run.version.steps.get(item.step)?.title}</td>
                  <td>
                    <Relative at={item.requestedAt} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        <p>
          <a href={to('/review', { mode: other })}>Show {other} runs</a>
        </p>
      </Page>
    );
  });
}
