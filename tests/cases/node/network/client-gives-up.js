// A request that times out and is destroyed hangs up on both sides.
const http = require('node:http');
const server = http.createServer((req, res) => {
  req.on('aborted', () => console.log('server aborted'));
  res.on('close', () => { console.log('response closed', res.writableEnded); server.close(); });
}).listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, timeout: 200 });
  request.on('timeout', () => { console.log('timeout'); request.destroy(); });
  request.on('error', (error) => console.log(error.code, error.message)).on('close', () => console.log('request closed'));
});
