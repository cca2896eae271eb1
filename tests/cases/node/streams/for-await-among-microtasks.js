// Each chunk of a for await loop takes a fixed number of microtasks.
const { Readable } = require('node:stream');
(async () => { for await (const item of Readable.from([1, 2, 3])) console.log('item', item); console.log('done'); })();
(async () => { for (let i = 0; i < 12; i++) { await null; console.log('microtask', i); } })();
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
