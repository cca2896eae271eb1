// A button that its listener disables takes no second click.
b.addEventListener('click', async () => {
  b.disabled = true;
  console.log('start', b.outerHTML);
  b.click();
  await new Promise(resolve => setTimeout(resolve, 450));
  b.disabled = false;
  console.log('enabled');
});
