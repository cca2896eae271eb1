// A Timeout shows whether it is in a list, and whether it is spent.
const { inspect } = require('node:util');
const fields = (timer) => inspect(timer).split('\n').filter((line) => !/Start|Id\)/.test(line)).join('');
const first = setTimeout(function done() {}, 20, 'argument');
const second = setInterval(() => {}, 20).unref();
console.log(fields(first));
console.log(fields(second));
clearInterval(+second);
console.log(fields(second));
setTimeout(() => console.log(first._destroyed, first.refresh()._destroyed), 100);
