// Work is sliced on a MessageChannel, as UI libraries do, so a timer gets in between the slices.
const { port1, port2 } = new MessageChannel();
let slices = 0;
port1.onmessage = () => {
  const end = performance.now() + 40;
  while (performance.now() < end);
  console.log('slice', ++slices);
  if (slices < 4) port2.postMessage(null);
};
setTimeout(() => { port2.postMessage(null); setTimeout(() => console.log('timer'), 60); }, 100);
