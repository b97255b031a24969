/** Hidden until the script that makes the keys work shows it. */
export function Shortcuts({ shortcuts }: { shortcuts: Record<string, string> }) {
  return (
    <footer id="shortcuts" hidden>
      <label>
        <input type="checkbox" checked /> Keyboard shortcuts
      </label>
      {Object.entries(shortcuts).map(([keys, effect]) => (
        <span>
          <kbd>{keys}</kbd> {effect}
        </span>
      ))}
    </footer>
  );
}
