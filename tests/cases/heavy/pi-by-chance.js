// Random numbers, and a series of alternating sign.
let inside = 0;
for (let i = 0; i < 5e7; i++) {
  const x = Math.random(), y = Math.random();
  if (x * x + y * y <= 1) inside++;
}
let quarter = 0;
for (let i = 0; i < 5e7; i++) quarter += (i % 2 === 0 ? 1 : -1) / (2 * i + 1);
console.log(((4 * inside) / 5e7).toFixed(1), 4 * quarter);
