// After a click that changes the page, the frame comes before even a continuation.
go.addEventListener('click', async () => {
  go.textContent = 'Working';
  requestAnimationFrame(() => console.log('frame shows', go.textContent));
  await scheduler.yield();
  go.textContent = await (await fetch('/answer.txt')).text().finally(() => console.log('fetched'));
});
