// Far past the integers that a double holds exactly.
function block(count = 5e9) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += i;
  return sum;
}
console.log(block());
