// Two and three deep, with an inner bound that moves.
let products = 0;
for (let i = 0; i < 20000; i++) for (let j = 0; j < 20000; j++) products += i * j;
let triples = 0;
for (let a = 1; a < 400; a++) {
  for (let b = a; b < 400; b++) {
    for (let c = b; c < 400; c++) if (a * a + b * b === c * c) triples++;
  }
}
console.log(products, triples);
