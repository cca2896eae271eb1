// 'readable' listeners read sizes of their own choosing, and a character split across chunks stays whole.
const { Readable } = require('node:stream');
const stream = new Readable({ read() {}, encoding: 'utf8' });
stream.on('readable', () => { console.log('readable', stream.readableLength); for (let text; (text = stream.read(3)) !== null;) console.log(text); });
stream.on('end', () => console.log('end'));
const bytes = Buffer.from('héllo wörld');
stream.push(bytes.subarray(0, 2));
setImmediate(() => { stream.push(bytes.subarray(2)); console.log('pushed'); setImmediate(() => { stream.push(null); console.log('ended'); }); });
console.log(stream.readableFlowing, stream.isPaused());
