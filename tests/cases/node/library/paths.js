// Paths are worked out as text, with no look at the files.
const path = require('node:path');
console.log(path.join('a', '', '../..', 'b/'), path.join(), path.normalize('/../a//b/./'), path.resolve('/a/b', '../c', 'd'));
console.log(path.relative('/a/b/c', '/a/d'), path.dirname('a'), path.dirname('/a'), path.dirname('/a/b/'), path.isAbsolute('a'));
console.log(path.basename('/a/b.txt', '.txt'), path.extname('.profile'), path.extname('a.tar.gz'), path.parse('/home/a.b.c'));
console.log(path.format({ dir: 'x', name: 'y', ext: 'z' }), path.dirname(__filename) === __dirname, path.resolve() === process.cwd());
