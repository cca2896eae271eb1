// Only the rare branch touches anything but numbers.
const state = { total: 0 };
for (let i = 1; i <= 2e8; i++) {
  state.total += i;
  if (i % 5e7 === 0) console.log(`${i / 2e6}%`, state.total);
}
