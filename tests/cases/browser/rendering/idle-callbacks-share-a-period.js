// Each idle callback is a task, so a timer gets in between; one requested meanwhile waits for the next period.
setTimeout(() => {
  requestIdleCallback(deadline => {
    console.log('first', deadline.didTimeout, deadline.timeRemaining() <= 50);
    requestIdleCallback(() => console.log('next period'));
    setTimeout(() => console.log('timer'), 0);
    queueMicrotask(() => console.log('microtask'));
    cancelIdleCallback(doomed);
  });
  const doomed = requestIdleCallback(() => console.log('never'));
  requestIdleCallback(() => console.log('second'));
}, 200);
