// A stream made with util.inherits, read into one that a signal aborts.
const { Readable, Writable, Duplex } = require('node:stream');
const { inherits } = require('node:util');
function Counter() { Readable.call(this); this.n = 0; }
inherits(Counter, Readable);
Counter.prototype._read = function () { setImmediate(() => this.push(`${this.n++}`)); };
const controller = new AbortController();
const sink = new Writable({ signal: controller.signal, write(chunk, _, done) { console.log(`${chunk}`); if (`${chunk}` === '2') controller.abort(); done(); } });
const counter = new Counter();
counter.pipe(sink).on('error', (error) => { console.log(error.name, counter.isPaused()); counter.destroy(); });
console.log(counter instanceof Readable, new Duplex() instanceof Writable, counter instanceof Writable);
