// An exception in a request handler is uncaught, whatever else is open.
const http = require('node:http');
process.on('exit', (code) => console.log('exit', code));
const server = http.createServer(() => { process.nextTick(() => console.log('tick')); throw new Error('boom'); });
server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port }));
