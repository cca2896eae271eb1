console.log('start');
process.nextTick(() => console.log('tick'));
console.log('end');
