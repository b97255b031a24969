import type { Role } from '../../access/index.ts';
import { to } from '../paths.ts';
import { type Visitor, clientsWhere } from '../visitor.ts';
import { Form } from './form.tsx';
import { useViewing } from './viewing.ts';

const SECTIONS: { path: string; label: string; roles: Role[] }[] = [
  { path: '/review', label: 'To review', roles: ['reviewer'] },
  { path: '/attention', label: 'Needs attention', roles: ['operator'] },
  { path: '/runs', label: 'Runs', roles: ['reviewer', 'operator', 'viewer'] },
  { path: '/processes', label: 'Processes', roles: ['operator', 'viewer'] },
  { path: '/oversight', label: 'Oversight', roles: ['operator', 'viewer'] },
  { path: '/subjects', label: 'Data requests', roles: ['operator'] },
  { path: '/people', label: 'People', roles: ['operator'] },
];

export function sectionsFor(visitor: Visitor) {
  return SECTIONS.filter(({ roles }) => clientsWhere(visitor, ...roles).length > 0);
}

export function Masthead() {
  const { visitor, path: here } = useViewing();
  return (
    <header class="masthead">
      <a class="brand" href={to('/')}>
        <img src={to('/assets/icon.svg')} alt="" width="24" height="24" />
        Relay
      </a>
      {visitor && (
        <>
          <nav aria-label="Main">
            {sectionsFor(visitor).map(({ path, label }) => (
              <a href={to(path)} aria-current={here.startsWith(to(path)) ? 'page' : undefined}>
                {label}
              </a>
            ))}
          </nav>
          <Form action={to('/sign-out')} class="account">
            <a href={to('/account')}>{visitor.session.name}</a>
            <button class="link">Sign out</button>
          </Form>
        </>
      )}
    </header>
  );
}
