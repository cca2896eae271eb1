// The worker counts in a local, and then the page in a global.
const worker = new Worker('worker.js');
var total = 0, i;
worker.onmessage = (event) => {
  console.log('worker', event.data);
  for (i = 0; i < 2e7; i++) total += i;
  console.log('page', window.total);
};
worker.postMessage({ count: 2e7 });
