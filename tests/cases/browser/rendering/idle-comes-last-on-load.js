// On a page that is loading, an idle callback follows the timer and the first frame.
const order = [];
requestIdleCallback(() => console.log('idle after', order.sort().join()));
requestAnimationFrame(() => order.push('frame'));
setTimeout(() => order.push('timer'), 0);
Promise.resolve().then(() => console.log('microtask'));
