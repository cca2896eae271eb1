// A 1 ms timer can fall due between any two turns.
console.log('start');
setImmediate(() => {
  console.log('immediate 1');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => {
    console.log('immediate 2');
    setImmediate(() => console.log('immediate 3'));
  });
});
