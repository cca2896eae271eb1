// A message listener keeps a worker alive until it closes its port.
const { Worker } = require('node:worker_threads');
const worker = new Worker('./echo.js');
worker.on('message', (n) => { console.log('got', n); worker.postMessage(n); });
worker.on('exit', (code) => console.log('exit', code));
worker.postMessage(0);
