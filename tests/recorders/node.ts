// Runs a case on real Node.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Case, Outcome, Runtime } from './cases.ts';
import { type Flow, send } from './traffic.ts';

const GIVE_UP_MS = 60_000;
/** How long an endless case is given to print. */
const ENDLESS_MS = 1500;
/** Loaded ahead of a case with traffic, to tell the recorder where its server listens. */
const PORT_REPORTER = `require('node:diagnostics_channel').subscribe('tracing:net.server.listen:asyncEnd', ({ server }) =>
  require('node:fs').writeSync(3, String(server.address().port)));`;

export function openNode(program: string): Runtime {
  const [version, executable] = execFileSync(program, ['-p', 'process.versions.node + "\\n" + process.execPath'], {
    encoding: 'utf8',
  }).split('\n');
  return {
    description: `node ${version}`,
    key: version.split('.')[0],
    run: (testCase) => run(executable, testCase),
    close: async () => {},
  };
}

async function run(executable: string, { source, recording }: Case): Promise<Outcome> {
  const { module, files, traffic, endless } = recording;
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'node-case-'));
  try {
    const entry = module ? 'main.mjs' : 'main.cjs';
    const reporter = traffic && { 'port-reporter.cjs': PORT_REPORTER };
    for (const [name, content] of Object.entries({ ...files, ...reporter, [entry]: source })) {
      fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      fs.writeFileSync(path.join(cwd, name), content);
    }
    const child = spawn(executable, traffic ? ['--require', './port-reporter.cjs', entry] : [entry], {
      cwd,
      // Nothing inherited, which keeps NODE_OPTIONS, FORCE_COLOR and UV_THREADPOOL_SIZE out of the recording.
      env: { TZ: 'UTC' },
      stdio: ['ignore', 'pipe', 'ignore', traffic ? 'pipe' : 'ignore'],
      timeout: endless ? ENDLESS_MS : GIVE_UP_MS,
      killSignal: 'SIGKILL',
    });
    if (traffic) sendOnceListening(traffic, child.stdio[3] as Readable, () => child.kill());
    const [stdout, [status, signal]] = await Promise.all([text(child.stdout!), once(child, 'exit')]);
    const lines = stdout === '' ? [] : stdout.replace(/\n$/, '').split('\n');
    if (endless && !child.killed) throw new Error('it is marked endless, but it ended');
    return endless ? { lines } : { lines, exit: status ?? String(signal) };
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}

function sendOnceListening(traffic: Flow[], ports: Readable, onFailure: () => void): void {
  ports.once('data', (port) => send(traffic, Number(port)).catch(onFailure));
}
