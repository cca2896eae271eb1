// A read looks at its signal between trips; a signal aborted beforehand calls back at once.
const fs = require('node:fs');
const controller = new AbortController();
fs.promises.readFile('data.txt', { signal: controller.signal }).catch((error) => console.log(error.name, error.code, error.cause));
controller.abort('enough');
fs.readFile('data.txt', { signal: controller.signal }, (error) => console.log('callback', error.name));
console.log('sync');
