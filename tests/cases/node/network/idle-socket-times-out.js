// An idle timeout only notifies; the listener closes the socket.
const net = require('node:net');
const server = net.createServer((socket) => socket.setTimeout(100, () => { console.log('timeout'); socket.end('bye'); }));
server.listen(0, '127.0.0.1', async () => {
  for await (const chunk of net.connect(server.address().port, '127.0.0.1')) console.log(`${chunk}`);
  server.close(() => console.log('closed'));
});
