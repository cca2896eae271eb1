// Runs a case on real Node.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Case, Outcome, Runtime } from './cases.ts';

const GIVE_UP_MS = 60_000;

export function openNode(program: string): Runtime {
  const [version, executable] = execFileSync(program, ['-p', 'process.versions.node + "\\n" + process.execPath'], {
    encoding: 'utf8',
  }).split('\n');
  return {
    description: `node ${version}`,
    key: version.split('.')[0],
    run: async (testCase) => run(executable, testCase),
    close: async () => {},
  };
}

function run(executable: string, { source, recording }: Case): Outcome {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'node-case-'));
  try {
    const entry = recording.module ? 'main.mjs' : 'main.cjs';
    for (const [name, text] of Object.entries({ ...recording.files, [entry]: source })) {
      fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      fs.writeFileSync(path.join(cwd, name), text);
    }
    const { stdout, status, signal, error } = spawnSync(executable, [entry], {
      cwd,
      // Nothing inherited, which keeps NODE_OPTIONS, FORCE_COLOR and UV_THREADPOOL_SIZE out of the recording.
      env: { TZ: 'UTC' },
      stdio: ['ignore', 'pipe', 'ignore'],
      encoding: 'utf8',
      timeout: GIVE_UP_MS,
      killSignal: 'SIGKILL',
    });
    if (error) throw error;
    return { lines: stdout === '' ? [] : stdout.replace(/\n$/, '').split('\n'), exit: status ?? String(signal) };
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}
