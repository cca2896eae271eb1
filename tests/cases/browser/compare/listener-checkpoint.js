const signal = AbortSignal.timeout(5);
signal.addEventListener('abort', () => queueMicrotask(() => console.log('microtask')));
signal.addEventListener('abort', () => console.log('second listener'));
setTimeout(() => console.log('end', signal.aborted), 200);
