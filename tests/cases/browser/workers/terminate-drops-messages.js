// terminate() drops the messages that were sent while the page was busy.
const worker = new Worker('worker.js');
worker.onmessage = ({ data }) => {
  console.log('beat', data);
  if (data < 2) return;
  const end = performance.now() + 200;
  while (performance.now() < end);
  worker.terminate();
  setTimeout(() => console.log('quiet'), 150);
};
