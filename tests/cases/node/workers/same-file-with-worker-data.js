// One file serves both threads; workerData is a copy, and messages come before the exit.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) {
  const job = { upTo: 100 };
  const worker = new Worker(__filename, { workerData: job });
  job.upTo = 0;
  worker.on('online', () => console.log('online'));
  worker.on('message', (sum) => console.log('sum', sum));
  worker.on('exit', (code) => console.log('exit', code));
  setImmediate(() => console.log('main is free'));
} else {
  let sum = 0;
  for (let i = 1; i <= workerData.upTo; i++) sum += i;
  setTimeout(() => parentPort.postMessage(sum), 50);
}
