// The cases on disk: NAME.js, and beside it NAME.json with its scenario and what the real runtime did.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';

export type Host = 'browser' | 'node';

export interface Recording {
  host: Host;
  module: boolean;
  html?: string;
  files?: Record<string, string>;
  clicks?: { selector: string; at: number }[];
  responses?: { url: string; after?: number; status?: number; body?: string }[];
  /** Timing or the specification allows several orders. A judgement, so never set by the recorder. */
  race?: boolean;
  outputs?: string[][];
  exit?: number;
  /** The output of other runtimes, by name, where it is not among `outputs`. */
  differs?: Record<string, string[]>;
  differsExit?: Record<string, number>;
  recorded?: string;
}

export interface Case {
  name: string;
  source: string;
  recording: Recording;
}

/** What one run did. `exit` is Node's status, or the signal that killed it. */
export interface Outcome {
  lines: string[];
  exit?: number | string;
}

/** A real runtime, ready to run cases one at a time. */
export interface Runtime {
  /** As `recorded` names it, such as `node 24.16.0`. */
  description: string;
  /** Its key in `differs`. */
  key: string;
  run(testCase: Case): Promise<Outcome>;
  close(): Promise<void>;
}

const ROOT = path.join(import.meta.dirname, '../cases');

/** Leaves out `pastes`, whose text no real runtime accepts. */
export function loadCases(pattern: RegExp): Case[] {
  return fs
    .globSync('**/*.js', { cwd: ROOT })
    .map((file) => file.slice(0, -'.js'.length))
    .filter((name) => !name.startsWith('pastes/') && pattern.test(name))
    .toSorted()
    .map(loadCase);
}

function loadCase(name: string): Case {
  const file = path.join(ROOT, `${name}.json`);
  const stored = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
  const recording = { host: name.startsWith('browser/') ? 'browser' : 'node', module: false, ...stored };
  return { name, source: fs.readFileSync(path.join(ROOT, `${name}.js`), 'utf8'), recording };
}

export function save({ name, recording }: Case): void {
  fs.writeFileSync(path.join(ROOT, `${name}.json`), `${JSON.stringify(recording, null, 2)}\n`);
}

export function allows({ outputs = [], exit }: Recording, outcome: Outcome): boolean {
  return outcome.exit === exit && outputs.some((lines) => isDeepStrictEqual(lines, outcome.lines));
}

export function describe({ lines, exit }: Outcome): string {
  return JSON.stringify(lines) + (exit === undefined ? '' : `, exit ${exit}`);
}
