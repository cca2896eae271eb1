// A request's body comes after the handler's ticks have started it flowing, and its end after the microtasks.
const http = require('node:http');
const server = http.createServer((req, res) => {
  let body = '';
  req.on('data', (chunk) => { console.log('data', `${chunk}`); body += chunk; }).on('end', () => {
    console.log('end', req.headers['transfer-encoding']);
    res.writeHead(201, { 'Content-Type': 'application/json' }).end(JSON.stringify({ body }));
  });
  Promise.resolve().then(() => console.log('microtask'));
}).listen(0, '127.0.0.1', () => {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST' }, async (res) => {
    for await (const chunk of res) console.log(res.statusCode, res.headers['content-type'], `${chunk}`);
    server.close();
  });
  request.write('ab');
  request.end('cd');
});
