// Scrolling fires in the next frame, and an intersection follows as a task.
new IntersectionObserver(([entry]) => console.log('seen', entry.isIntersecting, entry.intersectionRatio), { root: pane, threshold: 0.5 }).observe(end);
pane.onscroll = () => console.log('scroll', pane.scrollTop);
setTimeout(() => { pane.scrollTop = 110; requestAnimationFrame(() => console.log('raf')); }, 300);
setTimeout(() => { pane.scrollTop = 9999; }, 550);
