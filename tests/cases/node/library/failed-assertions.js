// What each kind of failed assertion says.
const assert = require('node:assert');
for (const check of [
  () => assert.ok(1 > 2),
  () => assert.strictEqual(1, '1'),
  () => assert.strictEqual('hello world', 'hello there', 'greetings differ'),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3] }),
  () => assert.deepStrictEqual(new Set([1, { a: 2 }]), new Set([{ a: 2 }, 1])),
  () => assert.deepEqual({ a: '1' }, { a: 1 }),
  () => assert.equal(1, 2),
  () => assert.notStrictEqual('a', 'a'),
  () => assert.match('abc', /x/),
  () => assert.throws(() => {}, TypeError),
  () => assert.throws(() => { throw new RangeError('far'); }, { name: 'RangeError', message: /near/ }),
  () => assert.fail(),
]) try { check(); console.log('passed'); } catch (error) { console.log(error instanceof assert.AssertionError, error.operator, error.message); }
assert.rejects(async () => {}).catch((error) => console.log(error.message));
