// A slow route runs in a worker, so a fast request that is sent later is answered first.
const http = require('http');
const { Worker } = require('worker_threads');
const server = http.createServer((request, response) => {
  if (request.url === '/fast') return response.end('fast');
  new Worker("const end = Date.now() + 300; while (Date.now() < end); require('worker_threads').parentPort.postMessage('slow')", { eval: true })
    .once('message', (text) => response.end(text));
}).listen(0, '127.0.0.1', async () => {
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`).then((reply) => reply.text()).then(console.log);
  await Promise.all([get('/slow'), get('/fast')]);
  server.close(() => console.log('closed'));
});
