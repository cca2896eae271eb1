// Microtasks run between the reports of two rejections, in time to handle the second.
const first = Promise.reject('first'), second = Promise.reject('second');
onunhandledrejection = event => {
  console.log('unhandled', event.reason);
  event.preventDefault();
  queueMicrotask(() => second.catch(reason => console.log('caught', reason)));
};
onrejectionhandled = event => console.log('handled', event.reason);
setTimeout(() => { first.catch(() => {}); setTimeout(() => console.log('timer'), 0); }, 200);
