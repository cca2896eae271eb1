// Aborting rejects the wait and removes its listeners.
const { EventEmitter, once, on } = require('node:events');
const bus = new EventEmitter(), controller = new AbortController(), { signal } = controller;
once(bus, 'ready', { signal }).catch((error) => console.log('once', error.name));
(async () => { for await (const [n] of on(bus, 'n', { signal })) console.log('n', n); })().catch((error) => console.log('on', error.code));
once(signal, 'abort').then(([event]) => console.log('heard', event.type));
bus.emit('n', 1);
setImmediate(() => { bus.emit('n', 2); controller.abort(); console.log(bus.eventNames()); });
