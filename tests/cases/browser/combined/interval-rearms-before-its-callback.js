// A zero interval's next beat is queued before the timers that its callback sets.
let beats = 0;
const id = setInterval(() => {
  const beat = ++beats;
  console.log('beat', beat);
  if (beat === 3) clearInterval(id);
  setTimeout(() => console.log('timeout from', beat), 0);
}, 0);
