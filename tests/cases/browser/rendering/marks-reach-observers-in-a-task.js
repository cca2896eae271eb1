// The first entry queues one task, which delivers all that have gathered by then.
const observer = new PerformanceObserver(list => console.log('observer', list.getEntries().map(entry => entry.name).join()));
observer.observe({ entryTypes: ['mark', 'measure'] });
setTimeout(() => { console.log('timer before'); performance.mark('late', { startTime: 9 }); }, 0);
performance.mark('start', { startTime: 1 });
setTimeout(() => console.log('timer after'), 0);
queueMicrotask(() => console.log('measure', performance.measure('span', { start: 2, duration: 5 }).duration));
try { performance.measure('bad', 'nowhere'); } catch (error) { console.log(error.name); }
