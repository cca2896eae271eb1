// The same work after a yield, which lets the page paint first.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
go.addEventListener('click', async () => {
  go.textContent = 'Working';
  await scheduler.yield();
  block(300);
  go.textContent = 'Done';
});
