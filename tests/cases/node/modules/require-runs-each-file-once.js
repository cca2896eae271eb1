// require is synchronous and cached, and a cycle sees the exports made so far.
process.nextTick(() => console.log('tick from main'));
console.log(require('./lib/a'), require('./lib/a') === require('./lib/a.js'), require.main === module);
console.log(require('./config').port);
try { require('./missing'); } catch (error) { console.log(error.code); }
delete require.cache[require.resolve('./lib/b')];
require('./lib/b');
