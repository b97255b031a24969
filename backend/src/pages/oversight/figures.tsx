import { PERIODS } from '../console/run-filter.ts';
import { Select } from '../kit/form.tsx';

const percent = new Intl.NumberFormat('en-GB', { style: 'percent', maximumFractionDigits: 1 });

export function Share({ part, whole }: { part: number; whole: number }) {
  return (
    <span>
      {percent.format(part / whole)}
      <small>{`${part.toLocaleString('en-GB')} of ${whole.toLocaleString('en-GB')}`}</small>
    </span>
  );
}

export function PeriodSelect({ label, value }: { label: string; value: string | undefined }) {
  const options = [{ value: '', label: 'Any time' }, ...PERIODS];
  return <Select name="period" label={label} value={value} options={options} />;
}
