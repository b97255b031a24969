import type { Problem } from '../../support/index.ts';
import { to } from '../paths.ts';
import { Page } from './layout.tsx';

export function ProblemPage({ problem }: { problem: Problem }) {
  const title = problem.code === 'not_found' ? 'Page not found' : 'That did not work';
  return (
    <Page title={title} narrow>
      <h1>{title}</h1>
      <p>{problem.message}</p>
      <p>{problem.suggestion}</p>
      <p>
        <a href={to('/')}>Go to the start</a>
      </p>
    </Page>
  );
}
