// A combined signal removes a listener before any abort listener runs.
const controller = new AbortController();
const either = AbortSignal.any([controller.signal, AbortSignal.timeout(150)]);
b.addEventListener('click', event => { event.preventDefault(); console.log('click', event.defaultPrevented); }, { signal: either, passive: true });
either.onabort = () => { b.click(); console.log(either.reason.name, either.reason.code); queueMicrotask(() => console.log('microtask')); };
either.addEventListener('abort', () => { try { either.throwIfAborted(); } catch (error) { console.log(error instanceof DOMException, error.message); } });
b.click();
