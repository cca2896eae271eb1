// After 5 ms of work the timer is certainly due, so this is no race.
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));

const start = Date.now();
while (Date.now() - start < 5) {}
