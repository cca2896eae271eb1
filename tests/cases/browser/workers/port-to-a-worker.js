// A transferred port brings its waiting messages along, and addEventListener alone does not start one.
const { port1, port2 } = new MessageChannel();
port1.postMessage(1);
new Worker('worker.js', { name: 'helper ' }).postMessage('take it', [port2]);
port1.postMessage(2);
port1.addEventListener('message', event => console.log(event.data));
setTimeout(() => { console.log('start'); port1.start(); }, 250);
