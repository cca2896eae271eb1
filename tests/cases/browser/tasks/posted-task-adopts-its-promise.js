// A posted task settles with what its callback returns, and a delay runs out in order with the timers.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
setTimeout(() => {
  scheduler.postTask(async () => { await null; return 'value'; }).then(console.log);
  scheduler.postTask(() => console.log('delay 20'), { delay: 20 });
  setTimeout(() => console.log('timer 10'), 10);
  setTimeout(() => console.log('timer 30'), 30);
  scheduler.postTask(() => console.log('urgent 40'), { delay: 40, priority: 'user-blocking' });
  block(80);
}, 100);
