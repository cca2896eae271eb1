// A task whose priority changes takes its place by age; a fixed priority does not follow the signal.
const controller = new TaskController({ priority: 'background' }), { signal } = controller;
scheduler.postTask(() => console.log('older'));
scheduler.postTask(() => console.log('fixed'), { signal, priority: 'background' });
scheduler.postTask(() => console.log('reranked'), { signal });
setTimeout(() => console.log('younger'), 0);
scheduler.postTask(() => { throw new Error('oops'); }, { priority: 'user-blocking' }).catch(error => console.log(error.message));
controller.setPriority('user-visible');
console.log(signal.priority, signal instanceof AbortSignal);
