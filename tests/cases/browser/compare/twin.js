requestAnimationFrame(() => {
  setTimeout(() => console.log('timer'), 0);
  requestAnimationFrame(() => console.log('next'));
});
