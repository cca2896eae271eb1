// The same count, as tutorials write it.
let up = 0;
while (up < 2e9) up++;
let down = 1e9;
while (down--);
let steps = 0;
do { steps += 2; } while (steps < 1e9);
for (var i = 0, hits = 0; i < 1_000_000_000; i++) hits++;
console.log(up, down, steps, i, hits);
