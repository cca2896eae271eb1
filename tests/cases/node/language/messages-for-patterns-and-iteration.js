// What cannot be taken apart or iterated is named, wherever the pattern stands.
const box = { empty: null, one: 1 }, nothing = () => {};
const attempts = [
  () => { for (const x of nothing()); },
  () => { for (const [k, v] of [1]); },
  () => { for (const { id } of [null]); },
  () => [...box.items],
  () => Math.max(...box),
  () => Math.max(...box.items),
  () => { const [a] = box; },
  () => { const [a] = box.one; },
  () => { const { a = 1 } = nothing(); },
  () => { const { empty: { id } } = box; },
  () => { const { list: [first] } = box; },
  () => { const [{ id }] = []; },
  () => { let id; ({ id } = box.empty); },
  () => (({ id }) => id)(),
  () => ((first, { id }) => id)(1, null),
  () => (([a]) => a)(1),
  () => (function* () { yield* box; })().next(),
  () => new Set(1),
  () => new Map([1]),
  () => box?.empty.id,
  () => { function f(a, { b }, [c] = [3], d = a) { return [a, b, c, d, f.length]; } return f(1, { b: 2 }); },
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
