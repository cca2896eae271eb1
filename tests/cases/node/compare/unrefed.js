const timer = setTimeout(() => console.log('timer'), 300);
timer.unref?.();
console.log('end');
