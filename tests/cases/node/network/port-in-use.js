// A second server on one port gets an error, and an unref'd server lets the process exit.
const net = require('node:net');
const first = net.createServer().listen(0, '127.0.0.1', () => {
  net.createServer().on('error', (error) => { console.log(error.code); first.unref(); }).listen(first.address().port, '127.0.0.1');
  setImmediate(() => console.log('immediate'));
});
process.on('beforeExit', () => console.log('beforeExit', first.listening));
