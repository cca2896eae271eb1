// Continuations outrank timers, so a loop that yields still holds a timer back.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
setTimeout(async () => {
  setTimeout(() => console.log('timer'), 0);
  for (let part = 1; part <= 3; part++) {
    block(5);
    console.log('part', part);
    await scheduler.yield();
  }
  console.log('done');
}, 100);
