import { Badge } from '../kit/table.tsx';
import { Relative } from '../kit/time.tsx';
import { useViewing } from '../kit/viewing.ts';

export function Due({ at }: { at: Date }) {
  return (
    <span>
      <Relative at={at} /> {at < useViewing().now && <Badge tone="warn">Overdue</Badge>}
    </span>
  );
}
