function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
  console.log('message');
  port1.close();
};
port2.postMessage(0);
setTimeout(() => console.log('timer'), 0);
block(10);
