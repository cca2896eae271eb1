// Node delivers performance entries from an immediate.
new PerformanceObserver(list => console.log(list.getEntries().map(entry => entry.name))).observe({ entryTypes: ['mark', 'measure'] });
setImmediate(() => console.log('before'));
performance.mark('a', { startTime: 1 });
performance.mark('b', { startTime: 5 });
setImmediate(() => console.log('after'));
console.log(performance.measure('a to b', 'a', 'b').duration, performance.getEntriesByName('b'));
