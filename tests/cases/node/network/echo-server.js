// Both ends of an echo see their events in order, and the process exits once all is closed.
const net = require('node:net');
const log = (who, socket, names) => names.forEach((name) => socket.on(name, (value) => console.log(who, name, `${value ?? ''}`)));
const server = net.createServer((socket) => { log('server', socket, ['data', 'end', 'finish', 'close']); socket.pipe(socket); });
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write('ping'));
  log('client', client, ['connect', 'data', 'end', 'finish', 'close']);
  client.on('data', () => client.end()).on('close', () => server.close(() => console.log('server closed')));
});
