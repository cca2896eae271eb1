// The entries for a slow click name its target, and the listener that took the time.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
new PerformanceObserver(list => {
  for (const entry of list.getEntriesByName('click')) console.log(entry.name, entry.target.id, entry.duration >= 120);
}).observe({ type: 'event' });
const scripts = [];
new PerformanceObserver(list => scripts.push(...list.getEntries().flatMap(frame => frame.scripts))).observe({ type: 'long-animation-frame' });
go.addEventListener('click', function save() { go.textContent = 'Saved'; block(80); });
document.addEventListener('click', function track() { block(20); });
window.addEventListener('click', function audit() { block(20); });
setTimeout(() => {
  for (const script of scripts.filter(script => script.invoker.endsWith('onclick'))) console.log(script.invokerType, script.invoker, script.sourceFunctionName);
}, 850);
