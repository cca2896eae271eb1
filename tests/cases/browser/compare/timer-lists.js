function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
setTimeout(() => console.log('a'), 20);
setTimeout(() => console.log('b'), 80);
block(100);
setTimeout(() => console.log('c'), 20);
block(40);
