// Runs Node's own tests of timers, ticks, microtasks, promises and emitters through the model.
// Usage: node tests/node-suite/run.ts CHECKOUT COMMAND, with a checkout of denoland/node_test and a built `loopscope`.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openNode } from '../recorders/node.ts';

const TOPICS = /^test-(timers|next-tick|microtask|promise|event-emitter).*\.m?js$/;
const NEEDS_FLAGS_OR_INTERNALS = /^\/\/ Flags:|['"]internal\//m;
const TARGET = 0.8;

const [checkout, command] = process.argv.slice(2);
if (!checkout || !command) throw new Error('usage: node tests/node-suite/run.ts CHECKOUT COMMAND');

const files = {
  'common/index.js': fs.readFileSync(path.join(import.meta.dirname, 'common.cjs'), 'utf8'),
  'common/countdown.js': "module.exports = require('./index.js').Countdown;",
};
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'node-suite-'));
const scenario = path.join(scratch, 'scenario.json');
fs.writeFileSync(scenario, JSON.stringify({ files }));

const folder = path.join(checkout, 'test/parallel');
const real = openNode(process.execPath);
const tally = { passed: 0, failed: 0, special: 0, failedOnNode: 0 };
for (const name of fs.readdirSync(folder).filter((file) => TOPICS.test(file))) {
  // A scenario's files lie beside the snippet.
  const source = fs.readFileSync(path.join(folder, name), 'utf8').replaceAll("'../common", "'./common");
  const module = name.endsWith('.mjs');
  if (NEEDS_FLAGS_OR_INTERNALS.test(source)) {
    tally.special++;
    continue;
  }
  const options = ['--host', 'node', '--scenario', scenario, ...(module ? ['--module'] : [])];
  const { status, stderr, error } = spawnSync(command, ['run', '-', ...options], { input: source, encoding: 'utf8' });
  if (error) throw error;
  if (status === 0) {
    tally.passed++;
  } else if ((await real.run({ name, source, recording: { host: 'node', module, files } })).exit === 0) {
    tally.failed++;
    console.log(`failed: ${name}: ${stderr.split('\n')[0]}`);
  } else {
    tally.failedOnNode++;
    console.log(`left out, since it fails on ${real.description} too: ${name}`);
  }
}
fs.rmSync(scratch, { recursive: true });

const measured = tally.passed + tally.failed;
console.log(`${tally.passed} of ${measured} pass (${((100 * tally.passed) / measured).toFixed(1)}%).`);
console.log(`Left out: ${tally.special} that need flags or internals, ${tally.failedOnNode} that fail on real Node.`);
process.exitCode = tally.passed / measured >= TARGET ? 0 : 1;
