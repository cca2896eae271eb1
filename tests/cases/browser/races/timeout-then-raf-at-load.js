// The frame that ends loading can go ahead of a timer that was set before it was requested.
console.log('start');
setTimeout(() => console.log('timeout'), 0);
requestAnimationFrame(() => console.log('raf'));
Promise.resolve().then(() => console.log('promise'));
console.log('end');
