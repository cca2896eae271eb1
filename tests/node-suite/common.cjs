// The part of Node's test helpers that the measured files use.
const assert = require('node:assert');

/** @type {{ calls: number, least: number, most: number }[]} */
const expectations = [];

process.on('exit', (code) => {
  const unmet = expectations.find(({ calls, least, most }) => calls < least || calls > most);
  if (code === 0 && unmet) throw new Error(`expected ${unmet.least} calls, got ${unmet.calls}`);
});

/** @type {(exact: boolean) => (given?: Function | number, count?: number) => Function} */
const expectCalls = (exact) => (given, count) => {
  const least = typeof given === 'number' ? given : (count ?? 1);
  const expectation = { calls: 0, least, most: exact ? least : Infinity };
  expectations.push(expectation);
  return function (...values) {
    expectation.calls++;
    return typeof given === 'function' ? Reflect.apply(given, this, values) : undefined;
  };
};

exports.mustCall = expectCalls(true);
exports.mustCallAtLeast = expectCalls(false);

/** @param {string} [message] */
exports.mustNotCall = (message) => () => assert.fail(message ?? 'this should not have been called');

/** @type {(expected: object, count?: number) => Function} */
exports.expectsError = (expected, count) =>
  exports.mustCall((/** @type {unknown} */ error) => {
    assert.throws(() => {
      throw error;
    }, expected);
    return true;
  }, count);

/** @param {number} ms */
exports.platformTimeout = (ms) => ms;

/** A skipped file proves nothing, so it counts as failed. @param {string} reason */
exports.skip = (reason) => assert.fail(`skipped: ${reason}`);

/** Node's own helpers look for leaked globals. These do not. */
exports.allowGlobals = () => {};

exports.Countdown = class {
  /** @param {number} remaining @param {Function} done */
  constructor(remaining, done) {
    this.remaining = remaining;
    this.done = exports.mustCall(done);
  }

  dec() {
    assert(this.remaining > 0, 'counted below zero');
    if (--this.remaining === 0) this.done();
    return this.remaining;
  }
};
