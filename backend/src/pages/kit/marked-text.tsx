export interface Mark {
  start: number;
  end: number;
  label: string;
  /** For links to it. */
  id?: string;
  isFlag?: boolean;
}

/** Text with passages highlighted in place. Marks may overlap. */
export function MarkedText({ text, marks }: { text: string; marks: Mark[] }) {
  const edges = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])];
  const pieces = edges
    .sort((a, b) => a - b)
    .map((start, index) => {
      const piece = text.slice(start, edges[index + 1] ?? start);
      const covering = marks.filter((mark) => mark.start <= start && start < mark.end);
      if (covering.length === 0) return piece;
      return (
        <mark class={covering.some(({ isFlag }) => isFlag) ? 'flag' : undefined}>
          {/* Drawn by the style sheet, so that copying a passage does not copy its label. */}
          {covering.map(
            ({ id, label, ...mark }) => mark.start === start && <span id={id} data-label={label} />,
          )}
          {piece}
        </mark>
      );
    });
  return <bdi class="quoted">{pieces}</bdi>;
}
