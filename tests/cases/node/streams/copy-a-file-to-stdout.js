// A file is written through one stream, copied through two more, and piped to standard output.
const fs = require('node:fs');
const { pipeline } = require('node:stream/promises');
const out = fs.createWriteStream('a.txt');
for (const name of ['open', 'ready', 'finish']) out.on(name, () => console.log(name, out.bytesWritten));
out.write('one\n');
out.end('two\n');
out.on('close', async () => {
  await pipeline(fs.createReadStream('a.txt', { start: 2, highWaterMark: 4 }), fs.createWriteStream('b.txt'));
  fs.createReadStream('b.txt').on('close', () => {
    fs.createReadStream('missing.txt').on('error', (error) => console.log(error.code)).on('close', () => console.log('closed'));
  }).pipe(process.stdout);
});
