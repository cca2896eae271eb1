// Seeded random structures under random options, to reach the corners of line breaking and grouping.
let seed = 7;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (choices) => choices[below(choices.length)];
const some = (lengths, make) => Array.from({ length: pick(lengths) }, make);
const leaves = [
  () => below(10 ** below(7) + 1),
  () => below(1000) / 8 - 50,
  () => some([0, 1, 3, 8, 20, 70], () => pick(below(12) ? 'abcdef ' : ['\n', "'", '"', '中', '😀'])).join(''),
  () => pick([null, undefined, true, 5n, Symbol('s')]),
];
class Point {}

function generate(depth) {
  if (depth === 0) return pick(leaves)();
  const children = () => some([0, 1, 2, 3, 4], () => generate(below(depth)));
  const filled = (object) => {
    for (const child of children()) object[pick(['a', 'label', 'long_key_name', 'x y', 3])] = child;
    return below(10) ? object : Object.assign(object, { self: object });
  };
  return pick([
    () => some([6, 7, 9, 16, 27], pick(leaves)),
    children,
    () => new Set(children()),
    () => new Map(children().entries()),
    () => filled({}),
    () => filled(pick([new Point(), Object.create(null), function named() {}])),
  ])();
}

for (let round = 0; round < 60; round++) {
  console.log(generate(4));
  const [depth, compact, breakLength] = [[0, 2, null], [true, false, 1, 3], [20, 60, 120, Infinity]].map(pick);
  console.dir(generate(4), { depth, compact, breakLength, sorted: !below(4), maxArrayLength: pick([0, 7, 100]) });
}
