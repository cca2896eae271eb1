// A quick listener that has to wait for another task.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
go.addEventListener('click', () => { go.textContent = 'Done'; });
setTimeout(() => block(500), 300);
