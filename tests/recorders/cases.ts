// The cases on disk: NAME.js, and beside it NAME.json with its scenario and what the real runtime did.
// The case lessons/NAME takes its snippet and scenario from web/lessons/NAME.toml.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readChapters } from '../../web/lessons.mjs';
import type { Flow } from './traffic.ts';

export type Host = 'browser' | 'node';

export interface Recording {
  host: Host;
  module: boolean;
  html?: string;
  files?: Record<string, string>;
  clicks?: { selector: string; at: number }[];
  responses?: { url: string; after?: number; status?: number; body?: string }[];
  traffic?: Flow[];
  /** It never ends, through this culprit, so the recorder stops it and keeps what it has printed. Set like `race`. */
  endless?: 'blocking' | 'microtasks' | 'ticks';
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
  const snippets = fs
    .globSync('**/*.js', { cwd: ROOT })
    .map((file) => file.slice(0, -'.js'.length))
    .filter((name) => !name.startsWith('pastes/'))
    .toSorted()
    .map(loadSnippet);
  return [...snippets, ...loadLessons()].filter(({ name }) => pattern.test(name));
}

function stored(name: string): Partial<Recording> {
  const file = path.join(ROOT, `${name}.json`);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
}

function loadSnippet(name: string): Case {
  const recording: Recording = { host: name.startsWith('browser/') ? 'browser' : 'node', module: false, ...stored(name) };
  return { name, source: fs.readFileSync(path.join(ROOT, `${name}.js`), 'utf8'), recording };
}

/** A lesson that compares has a second case, for its right side. */
function loadLessons(): Case[] {
  return readChapters()
    .flatMap(({ lessons }) => lessons)
    .flatMap(({ name, draft }) => {
      const { source, twin, compare, scenario } = draft;
      const side = (caseName: string, text: string, { host, module = false }: { host: Host; module?: boolean }): Case => ({
        name: caseName,
        source: text,
        recording: { host, module, ...scenario, ...stored(caseName) },
      });
      const right = compare ? [side(`lessons/${name}.right`, (compare.unlinked && twin) || source, compare)] : [];
      return [side(`lessons/${name}`, source, draft), ...right];
    });
}

export function save({ name, recording }: Case): void {
  const { race, endless, outputs, exit, differs, differsExit, recorded } = recording;
  const kept = name.startsWith('lessons/') ? { race, endless, outputs, exit, differs, differsExit, recorded } : recording;
  fs.writeFileSync(path.join(ROOT, `${name}.json`), `${JSON.stringify(kept, null, 2)}\n`);
}

export function allows({ outputs = [], exit }: Recording, outcome: Outcome): boolean {
  return outcome.exit === exit && outputs.some((lines) => isDeepStrictEqual(lines, outcome.lines));
}

export function describe({ lines, exit }: Outcome): string {
  return JSON.stringify(lines) + (exit === undefined ? '' : `, exit ${exit}`);
}
