// The leak warning comes once for an event, as a tick.
const EventEmitter = require('node:events');
class Bus extends EventEmitter {}
const bus = new Bus().setMaxListeners(1);
process.on('warning', (warning) => console.log(warning.name, warning.message, warning.count));
bus.on('removeListener', (name, listener) => console.log('removed', name, listener.name));
bus.on('x', function first() {}).once('x', function second() {}).on('x', function third() {});
console.log(bus.listeners('x'), bus.rawListeners('x')[1].listener);
bus.removeAllListeners();
console.log(bus);
