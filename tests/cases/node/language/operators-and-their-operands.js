// Operands are read in order, and edge values come out as V8 has them.

const attempts = [
  () => { let x = 1; return x + (x = 2); },
  () => { let x = 2; return x * x++ - x; },
  () => { let text = '5'; return [text++, text]; },
  () => { let least = -2147483648 | 0, divisor = -1; return [least % divisor, least %= divisor]; },
  () => [parseInt('9007199254740993123'), (2.5).toExponential(0), Math.exp(1), Math.hypot(0.1, 0.2, 0.3)],
  () => { const seen = []; [3, 1, 4, 1, 5].sort((a, b) => (seen.push(`${a}:${b}`), a - b)); return seen.join(); },
  () => Array.from({ length: 300 }, (_, i) => i).sort(() => Math.random() - 0.5).sort((a, b) => a - b).every((n, i) => n === i),
  () => { const list = [1]; list.push(list); return list.join(); },
  () => 'x'.repeat(2 ** 30),
  () => String(class Shape { area() { return this.size; } }),
  () => [typeof Promise.allKeyed, typeof Math.sumPrecise, typeof TypedArray],
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
