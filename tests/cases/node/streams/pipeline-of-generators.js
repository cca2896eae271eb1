// The promise form takes generator functions as stages, and gives what the last one returns.
const { pipeline } = require('node:stream/promises');
const { Readable, Writable } = require('node:stream');
const double = async function* (source) { for await (const n of source) { console.log('double', n); yield n * 2; } };
(async () => {
  console.log(await pipeline(Readable.from([1, 2, 3]), double, async (source) => { let sum = 0; for await (const n of source) sum += n; return sum; }));
  await pipeline([4, 5], double, new Writable({ objectMode: true, write(n, _, done) { console.log('write', n); done(); } }));
  console.log('done');
})();
setImmediate(() => console.log('immediate'));
