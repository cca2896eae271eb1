// A file is piped into a response, and the client pipes it into another file.
const fs = require('node:fs');
const http = require('node:http');
const { pipeline } = require('node:stream/promises');
fs.writeFileSync('big.txt', 'x'.repeat(200_000));
const server = http.createServer((req, res) => fs.createReadStream('big.txt').pipe(res)).listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port }, async (res) => {
    await pipeline(res, fs.createWriteStream('copy.txt'));
    console.log(res.complete, fs.statSync('copy.txt').size);
    server.close(() => console.log('closed'));
  });
});
