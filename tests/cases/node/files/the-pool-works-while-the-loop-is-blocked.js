// The pool deletes the file during the block. Only the callback has to wait.
const fs = require('node:fs');
fs.unlink('data.txt', (error) => console.log('callback', error));
const end = Date.now() + 150;
while (Date.now() < end);
console.log('still there:', fs.existsSync('data.txt'));
