// Sends the traffic of tests/load/one-block.json at that server on real Node, over loopback, and records the figures.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { type Flow, send } from './traffic.ts';

const CASE = path.join(import.meta.dirname, '../load/one-block');
const RUNS = 5;

const percentile = (values: number[], percent: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];

async function measure(traffic: Flow[]): Promise<Record<string, number>> {
  const server = spawn(process.execPath, ['--input-type=commonjs'], { env: {}, stdio: ['pipe', 'pipe', 'inherit'] });
  try {
    server.stdin.end(fs.readFileSync(`${CASE}.js`));
    const lines = readline.createInterface(server.stdout)[Symbol.asyncIterator]();
    const port = Number((await lines.next()).value);
    const latencies = await send(traffic, port);
    const monitor: Record<string, number> = JSON.parse((await lines.next()).value);
    return { requestP99: percentile(latencies, 99), requestMax: percentile(latencies, 100), ...monitor };
  } finally {
    server.kill();
  }
}

const { traffic }: { traffic: Flow[] } = JSON.parse(fs.readFileSync(`${CASE}.json`, 'utf8'));
const runs: Record<string, number>[] = [];
while (runs.length < RUNS) runs.push(await measure(traffic));
const median = (name: string) => Math.round(10 * percentile(runs.map((run) => run[name]), 50)) / 10;
const figures = Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(name)]));
const recording = { traffic, recordedOn: `node ${process.versions.node}`, runs: RUNS, figures };
fs.writeFileSync(`${CASE}.json`, `${JSON.stringify(recording, null, 2)}\n`);
console.table(runs);
