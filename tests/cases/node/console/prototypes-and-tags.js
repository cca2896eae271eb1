// An object is named after its constructor and tag, or after its kind when it has no prototype.
for (const value of [[1, 2], new Map([[1, 2]]), new Set([1]), new Uint8Array(2), /a/g, new Date(0), Object(1), () => {}]) {
  console.log(Object.setPrototypeOf(value, null));
}
console.log(Object.create(Object.create(null)), Object.create(Array.prototype), Object.setPrototypeOf([1], {}));
console.log(new (class Queue extends Array {})(3), new (class MySet extends Set {})([1]), new (class Mapper extends Map {})());
console.log(new (class Day extends Date {})(0), new (class Count extends Number {})(3), new Date(NaN));
console.log(new (class Tagged { get [Symbol.toStringTag]() { return 'Tag'; } })(), { [Symbol.toStringTag]: 'own' }, Math);
console.log(Object('ab'), Object(1n), Object(Symbol('s')), Object.assign(/a/y, { extra: 1 }));
console.log((function (first) { first = 5; return arguments; })(1, 'b'));
console.log({ 'a-b': 1, $x: 2, _y: 3, 1: 4, '': 5, [Symbol("it's")]: 6, ['__proto__']: 7 });
console.log(Object.assign([], { 4294967294: 'last', 4294967295: 'not an index' }), 'abc'.match(/(?<x>b)/));
