// An inner loop of unknown length.
function steps(n) {
  let count = 0;
  while (n !== 1) { n = n % 2 === 0 ? n / 2 : 3 * n + 1; count++; }
  return count;
}
let best = 0, start = 0;
for (let n = 1; n < 300000; n++) {
  const length = steps(n);
  if (length > best) { best = length; start = n; }
}
console.log(start, best);
