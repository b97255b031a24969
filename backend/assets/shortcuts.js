// Keyboard shortcuts. Every page works without them.

const legend = document.querySelector('#shortcuts');
const toggle = legend?.querySelector('input');

function moveAmongRows(by) {
  const rows = [...document.querySelectorAll('[data-row]')];
  rows[Math.max(0, rows.indexOf(document.activeElement) + by)]?.focus();
}

function act(event) {
  // A decision takes a chord, so that a stray or held key cannot make one.
  const isChord = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
  const isTyping = event.target.matches(
    'textarea, select, input:not([type=radio], [type=checkbox])',
  );
  const isPlain = !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (!toggle.checked || !(isChord ? !event.repeat : isPlain)) return;

  const key = isChord ? 'Control+Enter' : event.key;
  const target = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (key === 'j' || key === 'k') moveAmongRows(key === 'j' ? 1 : -1);
  else if (!target) return;
  else if (target.matches('a, button')) target.click();
  else target.focus();
  event.preventDefault();
}

if (toggle) {
  legend.hidden = false;
  toggle.checked = localStorage.shortcuts !== 'off';
  toggle.addEventListener('change', () => {
    localStorage.shortcuts = toggle.checked ? 'on' : 'off';
  });
  document.addEventListener('keydown', act);
}
