// The blog-post sleep: a do-while on a variable that holds the clock.
function sleep(milliseconds) {
  const date = Date.now();
  let current = null;
  do { current = Date.now(); } while (current - date < milliseconds);
}
const start = new Date();
setTimeout(() => console.log('after', Math.floor((new Date() - start) / 500) * 500), 100);
let done = false;
while (!done) { if (new Date().getTime() - start > 200) done = true; }
sleep(320);
for (var i = 0; i < 3; i++) setTimeout(() => console.log(i), 50);
