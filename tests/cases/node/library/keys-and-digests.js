// Derived keys are the real ones, however they are read.
const crypto = require('node:crypto');
const { promisify } = require('node:util');
console.log(crypto.createHash('sha256').update('a').update(Buffer.from('b')).digest('hex'));
console.log(crypto.createHmac('sha1', 'key').update('text').digest('base64'), crypto.createHash('md5').digest());
console.log(crypto.randomBytes(8).length, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab]/.test(crypto.randomUUID()));
(async () => {
  const key = await promisify(crypto.pbkdf2)('secret', 'salt', 20000, 8, 'sha256');
  console.log(key[0], key, key.toString('hex'), Buffer.isBuffer(key), ArrayBuffer.isView(key), [...key].length);
  const other = await promisify(crypto.scrypt)('secret', 'salt', 8, { N: 1024 });
  console.log(Buffer.concat([other, key]), crypto.timingSafeEqual(key, other));
})();
