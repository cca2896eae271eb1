// Shrinks the player that `cargo xtask package` has put in the folder named, and bundles the light edition around it.

/// <reference types="node" />
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundleLightEdition } from "./bundle.mjs";

const site = resolve(process.argv[2] ?? "dist");
const [binary, bindings] = [join(site, "loopscope-player_bg.wasm"), join(site, "loopscope-player.js")];

/** @param {string} passes */
function optimise(passes) {
  const features = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
  execFileSync("wasm-opt", [...features, ...passes.split(" "), binary, "--output", binary]);
  const module = new WebAssembly.Module(readFileSync(binary));
  const imports = WebAssembly.Module.imports(module);
  return [imports[0]?.module, ...[...imports, ...WebAssembly.Module.exports(module)].map(({ name }) => name)];
}

// Tuned for the size after gzip: small functions that look alike pack better side by side than inlined.
const TUNING = "--zero-filled-memory --low-memory-unused -ocimfs 10";
optimise(`${TUNING} -Oz -Oz --reorder-functions-by-name --strip-debug --strip-producers`);
// Each rebuilding of the control flow lets -Oz find a little more.
const long = optimise(`${TUNING} --flatten --rereloop -Oz --gufa -Oz --flatten --rereloop -Oz -Oz`);
// The names that the binary and its bindings share are full of hashes, which gzip cannot pack.
const short = optimise("--minify-imports-and-exports-and-modules");
const renames = new Map(long.map((name, index) => [name, short[index]]));
const shared = /(?<=\bwasm\.)\w+|\b__wb\w+(?=: )|(?<=")[./\w-]+(?=": )/g;
writeFileSync(bindings, readFileSync(bindings, "utf8").replace(shared, (name) => renames.get(name) ?? name));

await bundleLightEdition(site);
