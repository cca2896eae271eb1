// A long animation frame spans a task and the rendering that it asked for.
function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
new PerformanceObserver(list => {
  for (const frame of list.getEntries().filter(frame => frame.scripts.length === 2)) {
    console.log(frame.entryType, frame.duration >= 99, frame.blockingDuration >= 49, frame.renderStart > frame.startTime);
    for (const script of frame.scripts) console.log(script.invokerType, script.invoker, script.sourceFunctionName);
  }
}).observe({ type: 'long-animation-frame' });
setTimeout(function compute() {
  requestAnimationFrame(function draw() { block(30); });
  block(70);
}, 300);
