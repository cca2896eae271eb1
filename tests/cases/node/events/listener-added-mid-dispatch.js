// An EventTarget in Node calls a listener added during the dispatch, unless the last listener added it.
for (const adder of [0, 1]) {
  const target = new EventTarget();
  for (const index of [0, 1]) {
    target.addEventListener('x', () => {
      console.log('listener', index);
      if (index === adder) target.addEventListener('x', () => console.log('added by', index));
    });
  }
  target.dispatchEvent(new Event('x'));
}
