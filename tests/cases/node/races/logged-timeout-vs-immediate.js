// The first line of output takes milliseconds, but only once the race between the two is over.
setTimeout(() => {
  console.log('timeout');
}, 0);

setImmediate(() => {
  console.log('immediate');
});
