// A resize observer sees only the last write of each frame.
new ResizeObserver(([entry]) => {
  console.log('resize', entry.contentBoxSize[0].inlineSize);
  queueMicrotask(() => console.log('microtask'));
}).observe(box);
let frames = 0;
requestAnimationFrame(function step() {
  console.log('frame', ++frames);
  box.style.width = '1px';
  box.style.width = `${Math.min(frames, 2) * 10}px`;
  if (frames < 3) requestAnimationFrame(step);
});
