console.log('start');
console.log(typeof require('node:path').join);
