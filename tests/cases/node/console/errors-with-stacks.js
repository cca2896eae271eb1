// Stacks are indented when nested, renamed after a subclass, and cleared of frames that repeat.
const withFrames = (error, names) => {
  error.stack = [String(error), ...[...names].map((name) => `    at ${name} (a.js:1:1)`)].join('\n');
  return error;
};
console.log({ errors: [withFrames(new Error('two\nlines'), 'ab')] });
console.log(withFrames(new (class ValidationError extends Error {})('bad'), 'a'));
console.log(withFrames(new (class Oops extends TypeError {})(), 'a'));
console.log(Object.assign(withFrames(new Error('first'), 'a'), { name: 'Other', message: 'changed' }));
console.log(withFrames(new Error('outer', { cause: withFrames(new RangeError('inner'), 'xbcdef') }), 'abcdef'));
console.log(withFrames(new AggregateError([withFrames(new Error('one'), 'a')], 'all'), 'b'));
console.log(withFrames(new Error('recursion'), 'f'.repeat(20) + 'g'));
console.log(withFrames(new Error('mutual'), 'h' + 'fg'.repeat(9) + 'f'));
const own = withFrames(new Error('own cause'), 'a');
own.cause = own;
console.log(own);
