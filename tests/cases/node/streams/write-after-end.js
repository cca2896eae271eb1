// Writing after end() fails on a tick, and finished() reports it once.
const { PassThrough, finished } = require('node:stream');
const stream = new PassThrough();
finished(stream, (error) => console.log('finished', error.code));
stream.on('error', (error) => console.log('error', error.message)).on('close', () => console.log('close'));
stream.end('a');
console.log(stream.write('b', (error) => console.log('callback', error.code)), stream.destroyed);
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('microtask'));
