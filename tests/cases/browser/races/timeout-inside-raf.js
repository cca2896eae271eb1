// The next frame is a whole refresh away, so a zero-delay timer set in a frame callback comes first.
setTimeout(() => {
  requestAnimationFrame(() => {
    console.log('frame 1');
    requestAnimationFrame(() => console.log('frame 2'));
    setTimeout(() => console.log('timeout'), 0);
  });
}, 200);
