console.log('start');
try {
  setImmediate(() => console.log('immediate'));
} catch (error) {
  console.log(String(error));
}
