// UV_THREADPOOL_SIZE is read at the pool's first job. With one thread, a stat waits behind a hash.
process.env.UV_THREADPOOL_SIZE = 1;
require('node:crypto').pbkdf2('pw', 'salt', 200000, 32, 'sha512', () => console.log('hash'));
process.env.UV_THREADPOOL_SIZE = 4;
require('node:fs').stat(__filename, () => console.log('stat'));
console.log(process.env.UV_THREADPOOL_SIZE === '4');
