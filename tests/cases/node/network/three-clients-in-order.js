// Three clients connect, are greeted and leave, each step in the order that poll finds them.
const net = require('node:net');
let count = 0;
const server = net.createServer((socket) => {
  const id = count++;
  console.log('accepted', id);
  socket.on('data', (data) => { console.log('server got', `${data}`); socket.end(`bye ${id}`); });
  socket.on('close', () => console.log('server side closed', id));
  if (count === 3) server.close(() => console.log('server closed'));
}).listen(0, '127.0.0.1', () => {
  for (const name of ['a', 'b', 'c']) {
    const client = net.connect(server.address().port, '127.0.0.1', () => { console.log('connected', name); client.write(name); });
    client.on('data', (data) => console.log(name, 'got', `${data}`)).on('close', () => console.log(name, 'closed'));
  }
});
