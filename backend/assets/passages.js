// Lets a reviewer choose a passage by selecting it. Without this, they copy and paste it.

for (const button of document.querySelectorAll('[data-selection-into]')) {
  button.hidden = false;
  // A click would otherwise clear the selection before it could be read.
  button.addEventListener('mousedown', (event) => event.preventDefault());
  button.addEventListener('click', () => {
    const selected = document.getSelection().toString().trim();
    if (selected) document.getElementById(button.dataset.selectionInto).value = selected;
  });
}
