// An HTTP server answers bytes written on a plain socket, and closes as asked.
const http = require('node:http');
const net = require('node:net');
const server = http.createServer((req, res) => { res.sendDate = false; res.end(req.url); }).listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1');
  socket.write('GET /raw HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n');
  socket.on('data', (bytes) => console.log(JSON.stringify(`${bytes}`))).on('close', () => server.close(() => console.log('closed')));
});
