// The read needs four turns, so it is behind the immediate. The timer can come anywhere.
const fs = require('fs');

console.log('start');
fs.readFile(__filename, () => console.log('readFile'));
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
console.log('end');
