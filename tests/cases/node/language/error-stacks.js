// A stack has a heading and a line for each frame, with the user's own lines and columns.
class Refusal extends Error { name = 'Refusal'; }
const top = (error) => error.stack.split('\n').slice(0, 2).join().replace(/\(.*js/, '(');
function make() { return new Refusal('no'); }
function mark(target) { Error.captureStackTrace(target, mark); return target; }
function outer() { return mark({ name: 'Plain', message: 'object' }); }
function call(box) { try { box.open(); } catch (error) { return error; } }
const attempts = [
  () => top(make()),
  () => top(outer()),
  () => top(call({})),
  () => Object.getOwnPropertyNames(new Error('a', { cause: 1 })),
  () => Object.assign(new Error(), { stack: 'mine' }).stack,
  () => { throw new TypeError('not a constructor'); },
  () => { Error.stackTraceLimit = 0; return new RangeError('short').stack; },
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
