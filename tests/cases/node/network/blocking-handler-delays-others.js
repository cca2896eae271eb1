// A handler that blocks holds up a later request and a timer; one that awaits does not.
const http = require('node:http');
const sleep = require('node:timers/promises').setTimeout;
const server = http.createServer(async (req, res) => {
  console.log('start', req.url);
  if (req.url === '/wait') await sleep(600);
  if (req.url === '/block') { setTimeout(() => console.log('timer'), 1); const end = Date.now() + 100; while (Date.now() < end); }
  res.end(req.url);
}).listen(0, '127.0.0.1', async () => {
  const get = (path) => new Promise((resolve) => http.get({ host: '127.0.0.1', port: server.address().port, path }, (res) => {
    res.on('data', (body) => console.log('got', `${body}`)).on('end', resolve);
  }));
  await Promise.all(['/wait', '/block', '/quick'].map(get));
  server.close();
});
