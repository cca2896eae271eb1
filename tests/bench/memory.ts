// Runs the snippet on standard input and prints megabytes. A process of its own, since WebAssembly never gives memory back.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PACKAGE } from "./measure.ts";

const { run } = await import(join(PACKAGE, "index.js"));
const source = readFileSync(0, "utf8");

async function residentAfter(runs: number, text: string): Promise<number> {
  for (let count = 0; count < runs; count++) await run(text);
  // V8 goes on compiling the engine in the background.
  await setTimeout(500);
  globalThis.gc?.();
  return process.memoryUsage.rss() / 1e6;
}

if (process.argv[2] === "repeat") {
  console.log(JSON.stringify([await residentAfter(1000, source), await residentAfter(1000, source)]));
} else {
  const before = await residentAfter(20, "0");
  await run(source);
  console.log(JSON.stringify([process.memoryUsage.rss() / 1e6 - before]));
}
