// A slow destination pauses its source, and 'drain' resumes it.
const { Readable, Writable } = require('node:stream');
let n = 0;
const source = new Readable({ objectMode: true, highWaterMark: 2, read() { console.log('read', n); this.push(n < 6 ? n++ : null); } });
const sink = new Writable({ objectMode: true, highWaterMark: 2, write(item, _, done) { console.log('write', item); setImmediate(done); } });
for (const name of ['pause', 'resume', 'end', 'close']) source.on(name, () => console.log('source', name));
for (const name of ['pipe', 'drain', 'finish', 'unpipe', 'close']) sink.on(name, () => console.log('sink', name));
source.pipe(sink);
console.log('sync');
