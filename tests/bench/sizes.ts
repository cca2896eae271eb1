// What users download, gzipped, against the sizes recorded in sizes.json. `--record` rewrites that file.

import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE } from "./measure.ts";

const RECORD = join(import.meta.dirname, "sizes.json");
const ALLOWED_GROWTH = 1.05;

const files = globSync("**/*.{js,wasm,css,ftl,json}", { cwd: SITE }).toSorted();
const sizes = Object.fromEntries(files.map((file) => [file, gzipSync(readFileSync(join(SITE, file))).length]));
if (process.argv.includes("--record")) writeFileSync(RECORD, `${JSON.stringify(sizes, null, 2)}\n`);

const recorded: Record<string, number> = JSON.parse(readFileSync(RECORD, "utf8"));
for (const file of new Set([...files, ...Object.keys(recorded)])) {
  // A file that is new or gone fails too, so that the record stays whole.
  const fits = sizes[file]! <= recorded[file]! * ALLOWED_GROWTH;
  console.log(`${fits ? "ok  " : "FAIL"} ${file}: ${sizes[file] ?? "no"} bytes, recorded ${recorded[file] ?? "never"}`);
  if (!fits) process.exitCode = 1;
}
if (process.exitCode) console.log("If that is meant, record it: node tests/bench/sizes.ts --record");
