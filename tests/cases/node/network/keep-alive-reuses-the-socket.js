// Requests in turn share one connection, and agent: false opens another.
const http = require('node:http');
const { once } = require('node:events');
const server = http.createServer((req, res) => res.end(req.headers.connection)).on('connection', () => console.log('connection'));
server.listen(0, '127.0.0.1', async () => {
  for (const agent of [undefined, undefined, false]) {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent });
    const [response] = await once(request, 'response');
    for await (const chunk of response) console.log(`${chunk}`, request.reusedSocket);
  }
  server.close(() => console.log('closed'));
});
process.on('exit', (code) => console.log('exit', code));
