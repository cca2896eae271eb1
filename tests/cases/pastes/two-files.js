// main.js
const { Worker } = require('node:worker_threads');
new Worker('./worker.js', { workerData: 21 }).on('message', (n) => console.log('got', n));
console.log('started');

// worker.js
const { parentPort, workerData } = require('node:worker_threads');
parentPort.postMessage(workerData * 2);
