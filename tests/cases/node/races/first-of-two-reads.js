// Promise.race takes whichever read finishes first, while Promise.all keeps the order that it was given.
const { readFile } = require('fs/promises');

const reads = [readFile('a.txt', 'utf8'), readFile('b.txt', 'utf8')];
Promise.race(reads).then((first) => console.log('race:', first));
Promise.all(reads).then((both) => console.log('all:', both.join(', ')));
