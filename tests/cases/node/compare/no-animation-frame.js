async function draw() {
  await new Promise((resolve) => requestAnimationFrame(resolve));
  console.log('frame');
}
draw();
console.log('end');
