// The two timers run in one pass unless the clock ticked between the calls that set them.
setTimeout(() => {
  console.log('timer 1');
  setImmediate(() => console.log('immediate'));
}, 10);
setTimeout(() => console.log('timer 2'), 10);
