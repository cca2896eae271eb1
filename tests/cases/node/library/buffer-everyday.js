// Encodings, shared memory, searching and numbers.
const text = Buffer.from('héllo wörld');
console.log(text.length, Buffer.byteLength('é'), text.toString('hex', 0, 3), text.toString('base64url'), text.toString('latin1'));
console.log(Buffer.from('aGk_=', 'base64'), Buffer.from('6869zz', 'hex'), Buffer.from('hi', 'utf16le'), Buffer.from([257, -1]));
const part = text.subarray(-6);
part.fill('ab');
console.log(text.toString(), text.indexOf('ab'), text.lastIndexOf('ab'), text.includes(0x20), JSON.stringify(part));
const numbers = Buffer.alloc(8);
console.log(numbers.writeInt16BE(-2), numbers.writeFloatLE(1.5, 4), numbers, numbers.readUInt16LE(0), numbers.readInt8(1));
console.log(Buffer.concat([part, numbers], 7), Buffer.compare(part, numbers), part.equals(Buffer.from('ababab')), Buffer.alloc(2).write('aé'));
console.log(text.map((byte) => byte + 1) instanceof Buffer, [...Buffer.of(1, 2)], `${Buffer.from('x')}`);
try { numbers.readUInt32BE(5); } catch (error) { console.log(String(error)); }
