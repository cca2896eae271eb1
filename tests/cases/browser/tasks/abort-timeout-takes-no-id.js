// AbortSignal.timeout is not in the pool of timer ids, so no clearTimeout reaches it.
const before = setTimeout(() => {});
AbortSignal.timeout(20).onabort = () => console.log('aborted');
const after = setTimeout(() => {});
console.log(after - before);
for (let id = -5; id <= after + 5; id++) clearTimeout(id);
