// The process's clocks agree on a block, and exitCode takes only what it can use.
const start = process.hrtime(), big = process.hrtime.bigint(), up = process.uptime();
const end = Date.now() + 50;
while (Date.now() < end);
const [seconds, nanos] = process.hrtime(start);
console.log(seconds, nanos > 45e6, process.hrtime.bigint() - big > 45_000_000n, process.uptime() - up > 0.045);
console.log(process.argv.length, process.argv[1] === __filename, process.version === `v${process.versions.node}`);
try { process.exitCode = 'soon'; } catch (error) { console.log(error.code); }
process.exitCode = '259';
process.on('exit', (code) => console.log('exit', code, process.exitCode));
