// Each step of a callback chain sees what the one before it did.
const fs = require('fs');
fs.mkdir('out/logs', { recursive: true }, (error) => {
  console.log('mkdir', error);
  fs.writeFile('out/logs/a.txt', 'one\n', (...results) => {
    console.log('writeFile', results);
    fs.appendFile('out/logs/a.txt', Buffer.from('two\n'), () => {
      fs.rename('out/logs/a.txt', 'out/b.txt', () => {
        fs.readdir('out', { withFileTypes: true }, (_, entries) => {
          console.log(entries.map((entry) => [entry.name, entry.isDirectory()]));
          fs.stat('out/b.txt', (_, stats) => {
            console.log(stats.size, stats.isFile(), stats.mtime instanceof Date);
            fs.rm('out', { recursive: true }, () => fs.exists('out', (found) => console.log('exists', found)));
          });
        });
      });
    });
  });
});
console.log('started');
