// After a click that changes the page, a timer waits for the frame, with no rAF asked for.
new ResizeObserver(([entry]) => console.log('frame at', entry.contentRect.width)).observe(box);
box.addEventListener('click', async () => {
  box.style.width = '150px';
  await new Promise(resolve => setTimeout(resolve, 0));
  console.log('resumed');
  box.style.width = '200px';
});
