// A monitor enabled by the entry script is overdue at once, so it sees a block in the very first timer.
const monitor = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 5 });
monitor.enable();
setTimeout(() => {
  const end = Date.now() + 300;
  while (Date.now() < end);
  setTimeout(() => console.log('saw the block:', monitor.max > 290e6), 50);
}, 0);
