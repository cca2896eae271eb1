// A socket destroyed before the head is a hang-up, and one destroyed after it aborts the response.
const http = require('node:http');
const server = http.createServer((req, res) => {
  if (req.url === '/early') req.socket.destroy();
  else res.write('part', () => setTimeout(() => res.destroy(), 100));
}).listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port };
  http.get({ ...options, path: '/early' }).on('error', (error) => {
    console.log(error.code, error.message);
    http.get(options, (res) => {
      for (const name of ['data', 'aborted', 'error', 'close']) res.on(name, (value) => console.log(name, `${value ?? ''}`));
      res.on('close', () => server.close());
    }).on('close', () => console.log('request close'));
  });
});
