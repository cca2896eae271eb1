// Writes to a paused reader succeed until the kernel's buffer is full, and 'drain' follows once it reads.
const net = require('node:net');
const chunk = Buffer.alloc(1 << 20);
let sent = 0;
const server = net.createServer((socket) => {
  do sent += chunk.length; while (socket.write(chunk));
  console.log('full', socket.writableNeedDrain);
  socket.once('drain', () => { console.log('drain'); socket.end(); });
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1').pause();
  let received = 0;
  client.on('data', ({ length }) => { received += length; }).on('end', () => { console.log(received === sent); server.close(); });
  setTimeout(() => { console.log('resume'); client.resume(); }, 300);
});
