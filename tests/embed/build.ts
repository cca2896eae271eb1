// Builds three real sites, each from the packed tarball of target/npm.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE, ROOT, SERVED, TRACED, WORK } from "./places.ts";

const execute = (program: string, ...words: string[]) => execFileSync(program, words, { cwd: WORK, encoding: "utf8" }).trim();
const copy = (from: string, to: string) => cpSync(from, to, { recursive: true });

rmSync(WORK, { recursive: true, force: true });
mkdirSync(SERVED, { recursive: true });
copy(join(import.meta.dirname, "sites"), WORK);
writeFileSync(join(WORK, "package.json"), JSON.stringify({ private: true, type: "module" }));
execute("npm", "install", "--offline", "--no-audit", execute("npm", "pack", "--silent", join(ROOT, "target/npm")));

const { run } = await import(join(PACKAGE, "index.js"));
const trace = JSON.stringify((await run(TRACED)).trace);

copy(join(WORK, "plain"), join(SERVED, "plain"));
copy(PACKAGE, join(SERVED, "plain/vendor/loopscope"));
writeFileSync(join(SERVED, "plain/order.json"), trace);

copy(PACKAGE, join(WORK, "mdbook/src/loopscope"));
execute("mdbook", "build", "mdbook", "--dest-dir", join(SERVED, "mdbook"));

mkdirSync(join(WORK, "vitepress/public"));
writeFileSync(join(WORK, "vitepress/public/order.json"), trace);
execute(join(ROOT, "node_modules/.bin/vitepress"), "build", "vitepress", "--outDir", join(SERVED, "vitepress"));
