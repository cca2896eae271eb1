// A response is queued while the script still runs, and a delayed timer only once it has ended.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
setTimeout(() => console.log('timer 10'), 10);
setTimeout(() => {
  setTimeout(() => console.log('overdue timer'), 10);
  fetch('/user.json').then(() => console.log('response'));
  block(200);
  setTimeout(() => console.log('fresh timer'), 0);
}, 100);
