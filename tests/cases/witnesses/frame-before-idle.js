// rendering/idle-vs-raf, with a delay between the background task and the idle period.
setTimeout(() => {
  requestIdleCallback(() => console.log('idle'));
  requestAnimationFrame(() => console.log('raf'));
  scheduler.postTask(() => console.log('background task'), { priority: 'background' });
  scheduler.postTask(() => { const end = performance.now() + 40; while (performance.now() < end); }, { priority: 'background' });
  setTimeout(() => console.log('timer'), 0);
}, 250);
