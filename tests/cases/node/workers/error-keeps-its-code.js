// An uncaught error reaches the parent with its class and its own properties; terminate() after exit gives nothing.
const { Worker } = require('node:worker_threads');
const worker = new Worker("throw Object.assign(new RangeError('too far'), { code: 'E_FAR' })", { eval: true });
worker.on('error', (error) => console.log(error instanceof RangeError, error.message, error.code));
worker.on('exit', async (code) => console.log('exit', code, await worker.terminate()));
