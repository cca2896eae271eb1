// What the benchmark runs.

import { loadCases } from "../recorders/cases.ts";

export const FIFTEEN_LINES = `console.log('start');
setTimeout(() => console.log('timer'), 0);
async function load() {
  console.log('load');
  await save();
  console.log('loaded');
}
async function save() {
  console.log('save');
}
load();
new Promise((resolve) => resolve(1))
  .then((value) => console.log('then', value))
  .then(() => console.log('then again'));
console.log('end');`;

/** Each call writes to an array, so the numeric kernel cannot stand in for it. */
export const calls = (count: number): string => `const last = [0];
function keep(value) { last[0] = value; }
for (let i = 0; i < ${count}; i++) keep(i);
console.log(last[0]);`;

/** Each with the smaller of its two sizes. */
export const GROWING: Record<string, [(count: number) => string, number]> = {
  calls: [calls, 10_000],
  jobs: [(count) => `let p = Promise.resolve(0); for (let i = 0; i < ${count}; i++) p = p.then((n) => n + 1); p.then(console.log);`, 2000],
  timers: [(count) => `let n = 0; for (let i = 0; i < ${count}; i++) setTimeout(() => n++, i % 50);`, 2000],
  "log lines": [(count) => `for (let i = 0; i < ${count}; i++) console.log('line', i);`, 2000],
  source: [(count) => Array.from({ length: count }, (_, i) => `function f${i}(a) { return a.b + ${i}; }\nf${i}({ b: 1 });`).join("\n"), 1000],
};

/** Nothing is tuned to these: the recorded cases that need no more of a host than the baseline has. */
export function untunedSnippets(baseline: (source: string) => string[]): string[] {
  return loadCases(/^(browser\/(microtasks|tasks)|node\/(async|promises))\//)
    .filter(({ source, recording }) => !recording.module && !/while|Date|performance/.test(source))
    .filter(({ source, recording }) => recording.outputs?.some((lines) => String(lines) === String(baseline(source))))
    .map(({ source }) => source);
}
