import { type Role, roleSchema } from '../../access/index.ts';
import { type Errors, Notes, describedBy } from '../kit/form.tsx';
import type { Fields } from '../site.tsx';

const ROLES: Record<Role, { label: string; hint: string }> = {
  reviewer: { label: 'Reviewer', hint: 'Approves, changes or rejects the model’s answers.' },
  operator: { label: 'Operator', hint: 'Looks after runs, and decides who has access.' },
  viewer: { label: 'Viewer', hint: 'Follows the work, and changes nothing.' },
};

export const NO_ROLES = 'Choose at least one role.';

export function rolesInWords(roles: Role[]): string {
  const held = roleSchema.options.filter((role) => roles.includes(role));
  return held.map((role) => ROLES[role].label).join(', ');
}

export function rolesIn(form: Fields): Role[] {
  return roleSchema.options.filter((role) => form[role]);
}

export function RoleChoice({ roles, errors }: { roles: Role[]; errors?: Errors }) {
  const control = { name: 'roles', label: 'Roles', errors };
  return (
    <fieldset class="control" id={control.name} {...describedBy(control)}>
      <legend>{control.label}</legend>
      <Notes {...control} />
      {roleSchema.options.map((role) => (
        <label class="option">
          <input type="checkbox" name={role} checked={roles.includes(role)} />
          <span>
            {ROLES[role].label}
            <small>{ROLES[role].hint}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
