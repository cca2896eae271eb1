// The listener does all its work before the page can paint.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
go.addEventListener('click', () => {
  go.textContent = 'Working';
  block(300);
  go.textContent = 'Done';
});
