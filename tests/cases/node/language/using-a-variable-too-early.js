// Reading or writing a let, const or class before its declaration throws.

const attempts = [
  () => { x = 1; let x; },
  () => { [x] = [1]; let x; },
  () => { x++; let x; },
  () => { typeof x; let x; },
  () => { const box = { x }; let x; },
  () => { read(); const x = 1; function read() { return x; } },
  () => { new Late(); class Late {} },
  () => { switch (1) { case 0: let x = 1; case 1: return x; } },
  () => ((a = b, b) => a)(),
  () => { { let x; } return x; },
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
