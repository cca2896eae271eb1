// The main thread's timer is on time while the worker counts.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');
if (isMainThread) {
  new Worker(__filename, { workerData: { count: 2e9 } }).on('message', (sum) => console.log('sum', sum));
  setTimeout(() => console.log('timer'), 100);
} else {
  let sum = 0;
  for (let i = 0; i < workerData.count; i++) sum += i;
  parentPort.postMessage(sum);
}
