// reportError is synchronous, and a throw in an error listener fires no second event.
onerror = (message, file, line, column, error) => console.log('onerror', message, typeof line, error instanceof Error);
addEventListener('error', event => { console.log('listener', event.cancelable); queueMicrotask(() => console.log('microtask')); throw new Error('again'); });
addEventListener('error', () => console.log('last'));
reportError(new RangeError('reported'));
console.log('script end');
setTimeout(() => { throw 'text'; }, 50);
