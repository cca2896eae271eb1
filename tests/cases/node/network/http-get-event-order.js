// The events of one request and its response, among ticks, microtasks and immediates.
const http = require('node:http');
const log = (who, emitter, names) => names.forEach((name) => emitter.on(name, () => console.log(who, name)));
const mark = (where) => {
  setImmediate(() => console.log('immediate', where));
  queueMicrotask(() => console.log('microtask', where));
  process.nextTick(() => console.log('tick', where));
};
const server = http.createServer((req, res) => {
  console.log(req.method, req.url, req.headers.connection);
  log('req', req, ['end', 'close']);
  log('res', res, ['finish', 'close']);
  res.end('hello');
  mark('handler');
}).listen(0, '127.0.0.1', () => {
  log('request', http.get(`http://127.0.0.1:${server.address().port}/a?b=1`, (res) => {
    console.log(res.statusCode, res.statusMessage, Object.keys(res.headers));
    log('response', res, ['data', 'end', 'close']);
    res.on('end', () => server.close(() => console.log('server closed')));
    mark('response');
  }), ['socket', 'finish', 'close']);
});
