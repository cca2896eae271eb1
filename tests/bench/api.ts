// The shipped engine through run(), beside engine262 in the same process.

import { deepStrictEqual, ok } from "node:assert";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { allows, loadCases } from "../recorders/cases.ts";
import { runOnEngine262 } from "./baseline.ts";
import { calls, FIFTEEN_LINES, GROWING, untunedSnippets } from "./inputs.ts";
import { cpuMillis, figure, PACKAGE, report, timed } from "./measure.ts";

const { run } = (await import(join(PACKAGE, "index.js"))) as typeof import("../../web/index.ts");

export async function speed(): Promise<void> {
  await race("Source to full trace, 15 lines, warm", [FIFTEEN_LINES], 300, 40);
  const untuned = untunedSnippets(runOnEngine262);
  await race(`The same for ${untuned.length} recorded cases, each`, untuned, 10, 40);
  await race("10,000 traced calls in a loop", [calls(10_000)], 10, 60);
}

async function race(measure: string, sources: string[], callsInBatch: number, target: number): Promise<void> {
  for (const source of sources) deepStrictEqual((await run(source)).output, runOnEngine262(source));
  const ours = await timed(async () => {
    for (const source of sources) await run(source);
  }, callsInBatch);
  const theirs = await timed(() => sources.forEach(runOnEngine262), Math.ceil(callsInBatch / 10));
  const [each, theirsEach] = [ours, theirs].map((millis) => figure(millis / sources.length, " ms"));
  report(measure, `${each}, ${figure(theirs / ours)}× engine262 (${theirsEach})`, { text: `${target}×`, isMet: theirs / ours >= target });
}

export async function heavy(): Promise<void> {
  for (const { name, source, recording } of loadCases(/^heavy\//)) {
    const { host, module, files, html, clicks, responses, traffic } = recording;
    const start = cpuMillis();
    const { output, trace } = await run(source, { host, module, scenario: { files, html, clicks, responses, traffic } });
    const seconds = (cpuMillis() - start) / 1000;
    ok(allows(recording, { lines: output, exit: recording.exit }), `${name}: ${JSON.stringify(trace.entries.at(-1))}`);
    report(name, figure(seconds, " s"));
  }
}

export async function growth(): Promise<void> {
  for (const [name, [make, count]] of Object.entries(GROWING)) {
    const [small, large] = [make(count), make(10 * count)];
    const time = (await timed(() => run(large), 1)) / (await timed(() => run(small), 5));
    const [less, more] = [small, large].map((source) => inFreshProcess("peak", source)[0]!);
    const space = more! / Math.max(less!, 1);
    const result = `${figure(time)}× the time, ${figure(space)}× the memory (${figure(more!, " MB")})`;
    report(`Ten times the ${name}, from ${figure(count)}`, result, { text: "12×", isMet: Math.max(time, space) <= 12 });
  }
}

export function memory(): void {
  const [early, late] = inFreshProcess("repeat", FIFTEEN_LINES);
  report("Memory of the process after 1,000 and 2,000 runs", `${figure(early!)} and ${figure(late!, " MB")}`, {
    text: "flat",
    isMet: late! < early! * 1.02,
  });
}

function inFreshProcess(mode: string, source: string): number[] {
  const script = join(import.meta.dirname, "memory.ts");
  return JSON.parse(execFileSync(process.execPath, ["--expose-gc", script, mode], { input: source, encoding: "utf8" }));
}
