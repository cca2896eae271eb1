// One trip through the pool may or may not be over by the first poll.
const fs = require('fs');

fs.stat(__filename, () => console.log('stat'));
setImmediate(() => console.log('immediate'));
