// An agent with one socket sends its requests in turn.
const http = require('node:http');
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const server = http.createServer((req, res) => { console.log('serve', req.url); setImmediate(() => res.end()); });
server.on('connection', () => console.log('connection')).listen(0, '127.0.0.1', () => {
  for (const path of ['/1', '/2', '/3']) http.get({ host: '127.0.0.1', port: server.address().port, path, agent }, (res) => {
    res.resume().on('end', () => { console.log('done', path); if (path === '/3') server.close(); });
  });
});
