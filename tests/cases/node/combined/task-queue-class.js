// A queue class on EventEmitter, with private fields, a concurrency limit and a drain event.
const { EventEmitter, once } = require('events');
class Queue extends EventEmitter {
  #running = 0; #waiting = [];
  constructor(limit) { super(); this.limit = limit; }
  push(name, ms) { this.#waiting.push({ name, ms }); process.nextTick(() => this.#next()); return this; }
  #next() {
    if (!this.#waiting.length) return this.#running || this.emit('drain', 'empty');
    if (this.#running >= this.limit) return;
    const { name, ms } = this.#waiting.shift();
    this.#running++;
    this.emit('start', name);
    setTimeout(() => { this.#running--; this.emit('end', name); this.#next(); }, ms);
  }
}
const queue = new Queue(2).on('start', (name) => console.log('start %s', name)).on('end', (name) => console.log(`end ${name}`));
queue.push('a', 150).push('b', 40).push('c', 40);
once(queue, 'drain').then(console.log);
