// Splitting the count lets another timer in.
let i = 0, total = 0;
function count() {
  do { i++; total += i; } while (i % 1e6 != 0);
  if (i === 1e9) console.log('done', total);
  else setTimeout(count);
}
count();
setTimeout(() => console.log('between chunks', i < 1e9), 5);
