// A descriptor keeps its position between reads, and a closed handle refuses work.
import fs from 'node:fs';
import { open } from 'node:fs/promises';
import { promisify } from 'node:util';
const fd = fs.openSync('data.txt', 'r+');
const buffer = Buffer.alloc(4);
console.log(fs.readSync(fd, buffer, 0, 4, null), buffer.toString());
console.log(await promisify(fs.read)(fd, buffer, 1, 3, null));
console.log(fs.writeSync(fd, 'B', 6), fs.fstatSync(fd).size);
fs.closeSync(fd);
const handle = await open('data.txt', 'a+');
console.log(await handle.readFile('utf8'), await handle.write('gamma'));
await handle.close();
await handle.stat().catch((error) => console.log(error.code, error.message, handle.fd));
console.log(fs.readFileSync('data.txt', 'utf8').split('\n'));
