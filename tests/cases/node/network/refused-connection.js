// A refused connection is an error in a tick, then 'close' in the close phase, after the immediate.
const net = require('node:net');
const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close(() => net.connect(port, '127.0.0.1').on('error', (error) => {
    console.log(error.code, error.syscall);
    setImmediate(() => console.log('immediate'));
    Promise.resolve().then(() => console.log('microtask'));
  }).on('close', (hadError) => console.log('close', hadError)));
});
