// Two requests interleave, and each keeps its own store through every kind of wait.
const { AsyncLocalStorage } = require('node:async_hooks');
const fs = require('node:fs');
const storage = new AsyncLocalStorage(), seen = { a: [], b: [] };
async function serve(name) {
  const note = () => seen[name].push(storage.getStore());
  await null; note();
  for (const schedule of [process.nextTick, queueMicrotask, setImmediate, setTimeout, (done) => fs.readFile('data.txt', done)]) {
    await new Promise((resolve) => schedule(() => { note(); resolve(); }));
  }
  await { then(resolve) { note(); resolve(); } };
  storage.exit(note);
  let beats = 0;
  const interval = setInterval(() => { note(); if (++beats === 2) clearInterval(interval); }, 2);
}
storage.run('a', serve, 'a');
storage.run('b', serve, 'b');
Promise.resolve().then(() => console.log('outside', storage.getStore()));
process.on('exit', () => console.log(seen.a.join(), seen.b.join()));
