// With one pool trip a turn, stat takes one turn, appendFile three and readFile four.
const fs = require('node:fs');
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
let turn = 1;
fs.promises.readFile('data.txt').then(() => console.log('readFile in turn', turn));
fs.appendFile('log.txt', 'line', () => console.log('appendFile in turn', turn));
fs.promises.stat('data.txt').then(() => console.log('stat in turn', turn));
spin(60);
setImmediate(function next() {
  spin(60);
  if (++turn < 6) setImmediate(next);
});
