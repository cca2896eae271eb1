// A server with one handler that blocks. It prints its port, and after the last request the monitor's figures in ms.
const { createServer } = require('node:http');
const { monitorEventLoopDelay } = require('node:perf_hooks');

const monitor = monitorEventLoopDelay({ resolution: 10 });
monitor.enable();
let served = 0;
const server = createServer((req, res) => {
  const end = Date.now() + (req.url === '/block' ? 500 : 0);
  while (Date.now() < end);
  res.end('ok');
  if (++served < 500) return;
  console.log(JSON.stringify({ monitorP99: monitor.percentile(99) / 1e6, monitorMax: monitor.max / 1e6 }));
  server.close();
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
