// fetch posts JSON to the process's own server, follows a redirect, and fails once that is closed.
const http = require('node:http');
const server = http.createServer(async (req, res) => {
  if (req.url === '/old') return res.writeHead(302, { location: '/new' }).end();
  let body = '';
  for await (const chunk of req) body += chunk;
  res.setHeader('content-type', 'application/json');
  res.end(JSON.stringify({ method: req.method, url: req.url, body }));
}).listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const response = await fetch(`${base}/items`, { method: 'POST', body: 'one' });
  console.log(response.ok, response.status, response.headers.get('content-type'), await response.json());
  const moved = await fetch(`${base}/old`);
  console.log(moved.redirected, await moved.json());
  await new Promise((resolve) => server.close(resolve));
  await new Promise((resolve) => setTimeout(resolve, 50));
  await fetch(base).catch((error) => console.log(error.name, error.message, error.cause.code));
});
