function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
setTimeout(() => console.log('overdue'), 5);
block(30);
setTimeout(() => console.log('zero'), 0);
