rows: first: for (let i = 0; i < 3; i++) {
  for (let j = 0; j < 3; j++) {
    if (j > i) continue rows
    console.log(i, j);
  }
  (function () {
    rows: for (const k of [1, 2]) {
      if (k === 1) continue rows;
      console.log('inner', k);
    }
  })();
}
let n = 0;
a: b: c: while (n < 3) { n++; continue b; }
console.log(n);
