// Overlapping requests each keep their own AsyncLocalStorage value.
const http = require('node:http');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
let next = 0;
const server = http.createServer((req, res) => storage.run(next++, () => {
  console.log('start', storage.getStore());
  setTimeout(() => { console.log('finish', storage.getStore()); res.end(); }, storage.getStore() ? 100 : 400);
})).listen(0, '127.0.0.1', () => {
  let left = 2;
  for (const name of ['a', 'b']) storage.run(name, () => http.get({ host: '127.0.0.1', port: server.address().port }, (res) => {
    console.log('response', storage.getStore());
    res.resume().on('end', () => --left || server.close());
  }));
});
