// An abort rejects a fetch without waiting for a task, after the steps of the signal have run.
const controller = new AbortController();
controller.signal.addEventListener('abort', () => queueMicrotask(() => console.log('microtask from listener')));
fetch('/user.json', { signal: controller.signal }).catch(error => console.log(error.name, error.message));
setTimeout(() => console.log('timer'), 0);
controller.abort();
fetch('/user.json', { signal: controller.signal }).catch(error => console.log('already', error.name));
console.log('script end');
