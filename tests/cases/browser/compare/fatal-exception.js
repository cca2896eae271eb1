setTimeout(() => console.log('later'), 50);
console.log('start');
throw new Error('no');
