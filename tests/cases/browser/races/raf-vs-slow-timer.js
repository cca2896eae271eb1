// A timer that is many refreshes away is no rival for a frame.
setTimeout(() => console.log('timeout'), 300);
requestAnimationFrame(() => console.log('raf'));
