// Data passes through a transform on ticks alone, before any microtask.
const { Readable, Transform } = require('node:stream');
const upper = new Transform({ transform(chunk, _, done) { done(null, chunk.toString().toUpperCase()); }, flush(done) { done(null, '!'); } });
for (const name of ['prefinish', 'finish', 'end', 'close']) upper.on(name, () => console.log(name));
Readable.from(['a', 'b']).pipe(upper).on('data', (chunk) => console.log('data', `${chunk}`));
let ticks = 0;
process.nextTick(function tick() { console.log('tick', ++ticks); if (ticks < 8) process.nextTick(tick); });
Promise.resolve().then(() => console.log('microtask'));
setImmediate(() => console.log('immediate'));
