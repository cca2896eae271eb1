// CPU time, which a busy machine disturbs less than the clock, and how a figure is reported.

import { join, resolve } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
/** What `cargo xtask package` wrote. */
export const PACKAGE = resolve(ROOT, process.env.BENCH_PACKAGE ?? "target/npm");
export const SITE = resolve(ROOT, process.env.BENCH_SITE ?? "dist");

/** Of this process, workers and compiler threads included. */
export function cpuMillis(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}

export const median = (values: number[]): number => percentile(values, 0.5);

/** The CPU time of one call: the median of five batches, after one that warms up. */
export async function timed(work: () => unknown, callsInBatch: number): Promise<number> {
  const batches: number[] = [];
  for (let batch = 0; batch < 6; batch++) {
    const start = cpuMillis();
    for (let call = 0; call < callsInBatch; call++) await work();
    batches.push((cpuMillis() - start) / callsInBatch);
  }
  return median(batches.slice(1));
}

export const figure = (value: number, unit = ""): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3 }) + unit;

/** Prints a row of a Markdown table. */
export function report(measure: string, result: string, target?: { text: string; isMet: boolean }): void {
  console.log(`| ${measure} | ${result} | ${target ? `${target.text}: ${target.isMet ? "met" : "not met"}` : ""} |`);
}
