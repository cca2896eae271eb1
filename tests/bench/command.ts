// The command, from its start to its exit. By the clock, since its engine is a grandchild whose CPU time is not reported.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { calls, FIFTEEN_LINES, GROWING } from "./inputs.ts";
import { figure, median, report, ROOT } from "./measure.ts";

const COMMAND = process.env.BENCH_COMMAND ?? join(ROOT, "target/release/loopscope");

export function command(): void {
  const inputs = { "15 lines": FIFTEEN_LINES, "10,000 calls": calls(10_000), "10,000 log lines": GROWING["log lines"]![0](10_000) };
  for (const [name, input] of Object.entries(inputs)) {
    const times = Array.from({ length: 11 }, () => {
      const start = performance.now();
      execFileSync(COMMAND, ["run", "-"], { input });
      return performance.now() - start;
    });
    report(`\`loopscope run\`, ${name}`, figure(median(times), " ms"));
  }
}
