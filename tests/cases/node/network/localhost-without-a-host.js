// listen() with no host binds at once, and a client looks localhost up on the thread pool.
const http = require('node:http');
const server = http.createServer((req, res) => { res.writeHead(200, { 'Content-Type': 'text/plain' }); res.end('Hello World\n'); });
server.listen(0, () => {
  console.log('listening');
  http.get(`http://localhost:${server.address().port}/`, (res) => res.on('end', () => server.close()).pipe(process.stdout));
  setImmediate(() => console.log('immediate'));
});
server.on('connection', () => console.log('connection')).on('close', () => console.log('close'));
process.nextTick(() => console.log('tick'));
console.log('sync', server.listening);
