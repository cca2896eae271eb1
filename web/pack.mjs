// Makes the npm package, in target/npm, out of the site in dist. `cargo xtask package` runs it.

/// <reference types="node" />
import { execFileSync } from "node:child_process";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";

const PACKAGE = "target/npm";
const DECLARATIONS = "target/declarations";
const PAGE_ONLY = new Set(["index.html", "main.js", "page.css", "offline.js", "icon.svg", "lessons", "embed.html", "embed.js", "embed.css"]);

// The repository's own manifest points into the package, so that installing it from git gives the same entries.
const manifest = await readFile("package.json", "utf8");
const { name, version, description, keywords, license, type, engines, main, exports } = JSON.parse(
  manifest.replaceAll(`./${PACKAGE}/`, "./"),
);

await rm(PACKAGE, { recursive: true, force: true });
await cp("dist", PACKAGE, { recursive: true, filter: (file) => !PAGE_ONLY.has(relative("dist", file)) });
await Promise.all(["README.md", "LICENSE"].map((file) => cp(file, join(PACKAGE, file))));

// Each entry declares its public types itself, so its own declaration file is all that it needs.
execFileSync("npx", ["tsc", "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--rootDir", "web", "--outDir", DECLARATIONS], {
  stdio: "inherit",
});
const declared = Object.values(exports).flatMap(({ types }) => types ?? []);
await Promise.all(declared.map((file) => cp(join(DECLARATIONS, file), join(PACKAGE, file))));

const published = { name, version, description, keywords, license, type, engines, main, exports };
await writeFile(join(PACKAGE, "package.json"), `${JSON.stringify(published, null, 2)}\n`);
