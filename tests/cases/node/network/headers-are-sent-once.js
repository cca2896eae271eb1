// Headers cannot change after the first write, and a stream can be piped into a response.
const http = require('node:http');
const { Readable, pipeline } = require('node:stream');
const server = http.createServer((req, res) => {
  res.statusCode = 404;
  res.setHeader('Set-Cookie', ['a=1', 'b=2']);
  res.write('x');
  try { res.setHeader('Late', '1'); } catch (error) { console.log(error.code, res.headersSent); }
  pipeline(Readable.from(['y', 'z']), res, (error) => console.log('piped', error));
}).listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port }, (res) => {
  console.log(res.statusMessage, res.headers['set-cookie']);
  res.setEncoding('utf8').on('data', console.log).on('end', () => server.close());
}));
