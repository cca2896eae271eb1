// A failed call names its code, its system call and its path, in all three styles.
const fs = require('node:fs');
const show = (error) => console.log(error.message, { ...error });
for (const attempt of [
  () => fs.readFileSync('missing.txt'),
  () => fs.readFileSync('.'),
  () => fs.mkdirSync('data.txt'),
  () => fs.readdirSync('data.txt'),
  () => fs.writeFileSync('data.txt', 'x', { flag: 'wx' }),
  () => fs.writeFileSync('no/such.txt', 'x'),
  () => fs.renameSync('missing.txt', 'other.txt'),
  () => fs.writeFileSync('data.txt', 5),
  () => fs.readFile('data.txt'),
]) try { attempt(); } catch (error) { show(error); }
fs.unlink('missing.txt', (error) => {
  show(error);
  fs.promises.access('missing.txt').catch(show);
});
