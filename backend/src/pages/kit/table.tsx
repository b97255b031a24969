import type { ComponentChildren } from 'preact';

interface TableProps<Row> {
  /** For a screen reader. */
  caption: string;
  rows: Row[];
  /** By heading. The first column names the row. */
  columns: Record<string, (row: Row) => ComponentChildren>;
}

/** On a phone each row becomes a card, whose cells carry their own headings. */
export function Table<Row>({ caption, rows, columns }: TableProps<Row>) {
  const cells = Object.entries(columns);
  return (
    <table class="stacks">
      <caption class="unseen">{caption}</caption>
      <thead>
        <tr>
          {cells.map(([heading]) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {cells.map(([heading, cell], index) =>
              index === 0 ? (
                <th scope="row">{cell(row)}</th>
              ) : (
                <td data-label={heading}>{cell(row)}</td>
              ),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export function Badge({ tone, children }: { tone: Tone; children: string }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-GB')} ${noun}${count === 1 ? '' : 's'}`;
}
