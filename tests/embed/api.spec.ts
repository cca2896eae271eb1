// run(), from the installed tarball.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, WORK } from "./places.ts";
import { test } from "./scope.ts";

const CASE = join(ROOT, "tests/cases/node/compare/ticks");
const source = readFileSync(`${CASE}.js`, "utf8");
const [recorded] = JSON.parse(readFileSync(`${CASE}.json`, "utf8")).outputs;

/** Runs a module in a project that has the package installed. It must exit by itself. */
function inNode(code: string): unknown {
  const input = `import { run } from "loopscope"; console.log(JSON.stringify(await (${code})));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module"], { cwd: WORK, input, encoding: "utf8" }));
}

test("in Node it gives what the real runtime printed, with an ending and a trace", () => {
  expect(inNode(`run(${JSON.stringify(source)}, { host: "node" })`)).toMatchObject({
    output: recorded,
    ending: { exited: { status: 0 } },
    trace: { version: 1, source },
  });
});

test("a runaway ends with a verdict, beside a run that is not held up", () => {
  expect(inNode(`Promise.all([run("console.log(1); for (;;);"), run("console.log(2)")])`)).toMatchObject([
    { output: ["1"], ending: { runaway: { culprit: "blocking" } } },
    { output: ["2"], ending: "idle" },
  ]);
});

test("a bad option is rejected by name", () => {
  expect(inNode(`run("", { scenario: { click: [] } }).catch(String)`)).toContain("unknown field `click`");
});

test("in a browser it gives the same, under the strict policy", async ({ page, open }) => {
  await open(`<div hidden><loop-scope></loop-scope></div>`);
  const output = await page.evaluate(
    async ([entry, text]) => (await (await import(entry!)).run(text, { host: "node" })).output,
    ["/plain/vendor/loopscope/index.js", source],
  );
  expect(output).toEqual(recorded);
});

test("the type declarations stand by themselves", () => {
  const typed = `import { run } from "loopscope";
import "loopscope/element";
export const lines: string[] = (await run("", { host: "node" })).output;
// @ts-expect-error
await run("", { host: "deno" });`;
  writeFileSync(join(WORK, "typed.ts"), typed);
  const options = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--types", ""];
  expect(execFileSync(join(ROOT, "node_modules/.bin/tsc"), [...options, "typed.ts"], { cwd: WORK, encoding: "utf8" })).toBe("");
});
