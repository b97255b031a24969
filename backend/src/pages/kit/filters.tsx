import type { ComponentChildren } from 'preact';
import { to } from '../paths.ts';
import type { Scope } from '../scope.ts';
import type { Fields } from '../site.tsx';
import { Select } from './form.tsx';

interface FiltersProps {
  path: string;
  scope: Scope;
  query: Fields;
  children: ComponentChildren;
}

const MODES = [
  { value: '', label: 'Live' },
  { value: 'test', label: 'Tests' },
];

export function Filters({ path, scope, query, children }: FiltersProps) {
  const processes = scope.processes.map(({ id, label }) => ({ value: String(id), label }));
  return (
    <form class="filters" action={to(path)} aria-label="Filters">
      {processes.length > 1 && (
        <Select
          name="process"
          label="Process"
          value={query.process}
          options={[{ value: '', label: 'All' }, ...processes]}
        />
      )}
      {children}
      <Select name="mode" label="Kind" value={query.mode} options={MODES} />
      <button>Filter</button>
    </form>
  );
}
