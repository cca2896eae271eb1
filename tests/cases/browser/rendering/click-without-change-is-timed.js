// A click that changes nothing is still timed, and an observer can ask for earlier entries.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
go.onclick = () => block(130);
setTimeout(() => {
  for (const type of ['first-input', 'event']) {
    new PerformanceObserver(list => {
      for (const entry of list.getEntries().filter(entry => entry.interactionId)) console.log(type, entry.name, entry.duration >= 128);
    }).observe({ type, buffered: true });
  }
}, 750);
