// Strict code is told why a write failed, and on what.
'use strict';
class Point { x = 1; #secret = 2; get size() { return this.#secret; } hide() { this.#secret = 0; } }
const attempts = [
  () => { Object.freeze(new Point()).x++; },
  () => { Object.freeze({}).x = 1; },
  () => { Object.freeze([1])[0] = 2; },
  () => Object.freeze([1]).push(2),
  () => Object.assign(Object.freeze({}), { x: 1 }),
  () => { new Point().size = 1; },
  () => { 'abc'[0] = 'x'; },
  () => { (1).x = 1; },
  () => delete Object.seal({ x: 1 }).x,
  () => { new Proxy({}, { set() {} }).x = 1; },
  () => new Proxy(new Point(), {}).size,
  () => Point.prototype.hide.call({}),
  () => 'x' in 'text',
  () => class extends undefined {},
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
