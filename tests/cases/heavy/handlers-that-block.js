// A slow request holds up a quick one.
const http = require('http');
const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
const server = http.createServer((request, response) => {
  let counter = 0;
  if (request.url === '/slow') for (let i = 0; i < 1e9; i++) counter++;
  response.end(`${request.url} ${counter} ${fib(request.url === '/slow' ? 38 : 5)}`);
});
server.listen(0, async () => {
  for (const path of ['/slow', '/quick', '/slow']) {
    console.log(await (await fetch(`http://127.0.0.1:${server.address().port}${path}`)).text());
  }
  server.close();
  server.closeAllConnections();
});
