// The % specifiers, custom inspectors, and the options of console.dir.
console.log('%s %s %s %s', -0, 1n, Symbol('a'), { a: { b: 1 } });
console.log('%s %s', new (class { toString() { return 'mine'; } })(), { [Symbol.toPrimitive]: () => 'primitive' });
console.log('%i %f %d %d', '12.5px', '1.5e3x', '', {});
console.log('%c%x %% %s %s%', 'color: red', 'only one');
const ring = { n: 1 };
ring.ring = ring;
console.log('%j %j %j %O %o', { a: [1] }, undefined, ring, ring, [1]);

const custom = Symbol.for('nodejs.util.inspect.custom');
class Box {
  content = { a: { b: { c: 1 } } };
  [custom](depth, options, inspect) {
    return `${options.stylize('Box', 'special')}<${depth}\n${inspect(this.content, { ...options, depth: depth - 1 })}>`;
  }
}
console.log(new Box(), { box: new Box() }, Box.prototype, { [custom]: () => ({ replaced: true }) });
console.dir(new Box());
const accessors = { get z() { return 1234567.12345; }, get a() { throw 5; }, set m(value) {} };
console.dir(accessors, { getters: true, sorted: true, numericSeparator: true });
console.dir(new Uint8Array(2), { showHidden: true });
console.dir(['abcdef', null, 1, 2], { colors: true, maxArrayLength: 3, maxStringLength: 2 });
console.table([{ text: '中文' }, { text: '😀', 2: [1, 2, 3, 4] }, { text: 'e\u0301' }, '🇩🇪']);
console.table(new Map([['k', { a: 1, b: 2, c: 3 }]]));
