// Bundles <loop-scope>: the element, each edition that it loads, and the iframe's page.

/// <reference types="node" />
import { copyFile, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { messagesPlugin } from "../messages/bundle.mjs";

/**
 * All but the light edition.
 * @param {string} site A folder that holds the app's bindings.
 * @param {boolean} minify
 */
export async function bundleElement(site, minify) {
  await build({
    ...options(site, minify, () => true),
    entryPoints: { element: "web/element.ts", "element-full": "web/embed/full.ts", embed: "web/embed/page.ts" },
    alias: { "loopscope-app": join(site, "loopscope-app.js") },
  });
  await Promise.all([
    copyFile("web/embed/embed.html", join(site, "embed.html")),
    copyFile("web/embed/page.css", join(site, "embed.css")),
  ]);
}

/**
 * The light edition, with only the messages that it or its binary names.
 * @param {string} site A folder that holds the player's binary and bindings.
 */
export async function bundleLightEdition(site) {
  const [entry, bindings] = ["web/embed/light.ts", join(site, "loopscope-player.js")];
  const users = await Promise.all([entry, join(site, "loopscope-player_bg.wasm")].map((it) => readFile(it, "latin1")));
  await build({
    ...options(site, true, (id) => users.some((user) => user.includes(id))),
    entryPoints: { "element-light": entry },
    alias: { "loopscope-player": bindings },
  });
  await rm(bindings);
}

/**
 * @param {string} outdir
 * @param {boolean} minify
 * @param {(id: string) => boolean} usesMessage
 * @returns {import("esbuild").BuildOptions}
 */
function options(outdir, minify, usesMessage) {
  /** @param {import("esbuild").PluginBuild} plugin */
  function setup({ onResolve, onLoad }) {
    onResolve({ filter: /embed\/(light|full)\.ts$/ }, ({ kind, path }) =>
      kind === "dynamic-import" ? { path: path.replace(/embed\/(\w+)\.ts/, "element-$1.js"), external: true } : undefined,
    );
    // Style sheets become text, for constructed style sheets.
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify, write: false, charset: "utf8" });
      return { contents: outputFiles[0]?.text ?? "", loader: "text" };
    });
  }
  return { outdir, minify, bundle: true, format: "esm", charset: "utf8", logLevel: "warning", plugins: [{ name: "embed", setup }, messagesPlugin(usesMessage)] };
}
