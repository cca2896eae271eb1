// `cargo xtask bench [PART]...` prints the tables of docs/performance.md.

import { cpus } from "node:os";
import { growth, heavy, memory, speed } from "./api.ts";
import { command } from "./command.ts";
import { page } from "./page.ts";

const PARTS: Record<string, () => unknown> = { speed, growth, memory, heavy, page, command };

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`there is no part called ${unknown}; choose from ${Object.keys(PARTS).join(", ")}`);

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of chosen) {
  console.log(`\n| \`${name}\` | Result | Target |\n|---|---|---|`);
  await PARTS[name]!();
}
