setTimeout(() => console.log('timer'), 0);
console.log('start');
Promise.reject('no');
