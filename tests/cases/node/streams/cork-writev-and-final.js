// Corked writes go out together; construct, final and destroy each hold the next step back.
const { Writable } = require('node:stream');
class Log extends Writable {
  _construct(done) { console.log('construct'); setImmediate(done); }
  _writev(chunks, done) { console.log('writev', chunks.map(({ chunk }) => `${chunk}`)); done(); }
  _final(done) { console.log('final'); queueMicrotask(done); }
  _destroy(error, done) { console.log('destroy', error); done(error); }
}
const log = new Log().on('finish', () => console.log('finish')).on('close', () => console.log('close'));
log.cork();
log.write('a', () => console.log('a written'));
log.write('b', () => console.log('b written'));
log.end('c', () => console.log('end callback'));
console.log(log.writableLength, log.writableEnded, log.writableFinished);
