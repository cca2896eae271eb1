// fetch fulfils when the headers arrive, its body when the response ends, and a signal cuts a wait short.
const http = require('node:http');
const server = http.createServer((req, res) => {
  if (req.url === '/never') return;
  res.write('first ');
  setTimeout(() => { console.log('server ends'); res.end('last'); }, 300);
}).listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const response = await fetch(base);
  console.log('headers', response.status);
  console.log(await response.text());
  await fetch(`${base}/never`, { signal: AbortSignal.timeout(100) }).catch((error) => console.log(error.name));
  server.closeAllConnections();
  server.close();
});
