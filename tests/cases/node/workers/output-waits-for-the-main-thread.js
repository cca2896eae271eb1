// A worker's console.log is written by the main thread, so it waits while that is blocked.
const { Worker } = require('node:worker_threads');
new Worker("console.log('worker', 1); console.log('worker', 2); process.exit(3)", { eval: true })
  .on('exit', (code) => setTimeout(() => console.log('exit', code), 50));
const end = Date.now() + 400;
while (Date.now() < end);
console.log('unblocked');
