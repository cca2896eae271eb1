// Trunk's post-build hook: bundles the scripts and styles around the wasm that Trunk has staged.
// It is JavaScript so that any Node can run it.

/// <reference types="node" />
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { bundleElement } from "./embed/bundle.mjs";
import { messagesPlugin, writeTranslations } from "./messages/bundle.mjs";
import { bundleServiceWorker } from "./offline/bundle.mjs";
import { writeLessons } from "./lessons.mjs";

const staging = process.env.TRUNK_STAGING_DIR;
if (!staging) throw new Error("TRUNK_STAGING_DIR is not set: run `trunk build`, which calls this script");

/** @type {Record<string, string>} */
const bindings = {
  "loopscope-app": join(staging, "loopscope-app.js"),
  "loopscope-engine": join(staging, "loopscope-engine.js"),
};

const minify = process.env.TRUNK_PROFILE === "release";
await build({
  entryPoints: { main: "web/main.ts", index: "web/index.ts", worker: "web/engine/worker.ts", page: "web/styles/page.css" },
  outdir: staging,
  alias: bindings,
  bundle: true,
  format: "esm",
  minify,
  charset: "utf8",
  plugins: [messagesPlugin()],
  logLevel: "warning",
});
await bundleElement(staging, minify);
await Promise.all(Object.values(bindings).map((file) => rm(file)));
await writeTranslations(staging);
writeLessons(join(staging, "lessons"));
// Last, since it lists the other files.
await bundleServiceWorker(staging);
