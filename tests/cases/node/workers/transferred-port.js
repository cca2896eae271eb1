// A port can be sent to a worker, with the messages already waiting on it.
const { Worker, MessageChannel } = require('node:worker_threads');
const { port1, port2 } = new MessageChannel();
port1.postMessage('early');
const worker = new Worker(`require('node:worker_threads').parentPort.once('message', (port) => {
  port.once('message', (text) => { port.postMessage(text.toUpperCase()); port.close(); });
})`, { eval: true });
worker.postMessage(port2, [port2]);
port1.on('message', console.log).on('close', () => console.log('closed'));
