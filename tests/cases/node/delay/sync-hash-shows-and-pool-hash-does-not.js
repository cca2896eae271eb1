// The same hash stalls the loop when it blocks, and leaves it idle when the pool does it.
const { monitorEventLoopDelay, performance } = require('node:perf_hooks');
const crypto = require('node:crypto');
const { setTimeout: sleep } = require('node:timers/promises');
const hash = ['secret', 'salt', 1_000_000, 32, 'sha512'];
async function measure(name, work) {
  const monitor = monitorEventLoopDelay();
  monitor.enable();
  await sleep(50);
  const before = performance.eventLoopUtilization();
  await work();
  const { utilization } = performance.eventLoopUtilization(before);
  await sleep(50);
  console.log(name, monitor.disable(), 'stalled:', monitor.max > 200e6, 'busy:', utilization > 0.5);
}
console.log(JSON.stringify(monitorEventLoopDelay()), monitorEventLoopDelay().percentile(99));
measure('blocking', () => crypto.pbkdf2Sync(...hash)).then(() => measure('pool', () => new Promise((done) => crypto.pbkdf2(...hash, done))));
