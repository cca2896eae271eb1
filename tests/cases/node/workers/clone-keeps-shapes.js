// structuredClone keeps cycles, holes, views and error classes, and refuses functions and symbols.
const bytes = new Uint8Array([1, 2, 3, 4]);
const value = { list: [1, , 3], when: new Date(0), pattern: /a/gi, map: new Map([[1, { deep: true }]]), half: bytes.subarray(2), bytes, big: 1n };
value.self = value;
const copy = structuredClone(value);
console.log(copy, copy.half.buffer === copy.bytes.buffer, structuredClone(new TypeError('kept')) instanceof TypeError);
for (const bad of [() => 1, Symbol('s'), { inner: Promise.resolve() }, new WeakMap()]) {
  try { structuredClone(bad); } catch (error) { console.log(error.name, error.message); }
}
console.log(structuredClone(bytes.buffer, { transfer: [bytes.buffer] }).byteLength, bytes.length);
