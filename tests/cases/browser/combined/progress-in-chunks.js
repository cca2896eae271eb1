// Counting in chunks with setTimeout lets frames in; the same with queueMicrotask does not.
let frames = 0;
const tick = () => { frames++; id = requestAnimationFrame(tick); };
let id = requestAnimationFrame(tick);
const count = (name, schedule) => new Promise(resolve => {
  let chunks = 0;
  const before = frames;
  (function chunk() {
    const end = Date.now() + 25;
    while (Date.now() < end) progress.innerHTML = chunks;
    if (++chunks < 8) schedule(chunk);
    else resolve(console.log(name, progress.textContent, frames > before));
  })();
});
count('microtask', queueMicrotask).then(() => count('timeout', setTimeout)).then(() => cancelAnimationFrame(id));
