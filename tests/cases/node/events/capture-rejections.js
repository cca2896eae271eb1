// A listener's rejection becomes an error event, on a tick after the microtasks; errorMonitor hears first.
const { EventEmitter, errorMonitor } = require('node:events');
const bus = new EventEmitter({ captureRejections: true });
bus.on('job', async () => { throw new Error('failed'); });
bus.on(errorMonitor, (error) => console.log('monitor', error.message));
bus.on('error', (error) => console.log('error', error.message));
bus.emit('job');
Promise.resolve().then(() => {}).then(() => console.log('second microtask'));
setImmediate(() => console.log('immediate'));
console.log(bus.eventNames());
