// A loop on timeRemaining() ends with its idle period, and the rest waits for another.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
let left = 30, periods = 0;
requestIdleCallback(function work(deadline) {
  periods++;
  while (deadline.timeRemaining() > 0 && left > 0) { block(4); left--; }
  if (left > 0) requestIdleCallback(work);
  else console.log('done in several periods', periods >= 3);
});
console.log('script end');
