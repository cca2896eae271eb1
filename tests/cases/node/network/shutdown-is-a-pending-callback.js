// end() finishes in the pending phase: after ticks and microtasks, before the immediate.
const net = require('node:net');
const server = net.createServer((socket) => {
  setImmediate(() => console.log('immediate'));
  socket.write('a', () => console.log('written'));
  socket.end(() => console.log('finished'));
  queueMicrotask(() => console.log('microtask'));
  server.close(() => console.log('server closed'));
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').setEncoding('utf8').on('data', console.log).on('end', () => console.log('end'));
});
