// Leaving a for await loop destroys the stream, which runs the generator's finally block.
const { Readable } = require('node:stream');
async function* numbers() { try { for (let i = 0; ; i++) { console.log('yield', i); yield i; } } finally { console.log('finally'); } }
const stream = Readable.from(numbers());
stream.on('error', (error) => console.log('error', error.name)).on('close', () => console.log('close'));
(async () => { for await (const n of stream) { console.log('got', n); if (n === 1) break; } console.log('left', stream.destroyed); })();
setImmediate(() => console.log('immediate'));
