// A module pipes a file through an async generator, then reads the result back.
import { createReadStream, createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
process.on('exit', (code) => console.log('exit', code));
await pipeline(createReadStream('data.txt', { encoding: 'utf8', highWaterMark: 5 }), async function* (chunks) {
  for await (const chunk of chunks) yield chunk.toUpperCase();
}, createWriteStream('out.txt'));
console.log((await readFile('out.txt', 'utf8')).split('\n'));
