// One failing stage destroys the others, and the callback comes last.
const { pipeline, Readable, Transform, Writable } = require('node:stream');
const streams = {
  source: Readable.from(['a', 'b', 'c']),
  check: new Transform({ objectMode: true, transform(item, _, done) { done(item === 'b' ? new Error('bad item') : null, item); } }),
  sink: new Writable({ objectMode: true, write(item, _, done) { console.log('wrote', item); done(); } }),
};
for (const [name, stream] of Object.entries(streams)) stream.on('close', () => console.log(name, 'closed'));
pipeline(...Object.values(streams), (error) => console.log('callback', error.message));
setImmediate(() => console.log('immediate'));
