// Bundles <loop-scope>: the element, each edition that it loads, and the iframe's page.

/// <reference types="node" />
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const MESSAGES = "web/messages";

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
  const languages = await translations();
  await Promise.all([
    copyFile("web/embed/embed.html", join(site, "embed.html")),
    copyFile("web/embed/page.css", join(site, "embed.css")),
    ...languages.map(async (it) => writeFile(join(site, `messages-${it}.ftl`), await readMessages(it))),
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
    onResolve({ filter: /^loopscope-messages$/ }, ({ path }) => ({ path, namespace: "messages" }));
    onLoad({ filter: /./, namespace: "messages" }, async () => ({ contents: await messagesModule(usesMessage) }));
    // Style sheets become text, for constructed style sheets.
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify, write: false, charset: "utf8" });
      return { contents: outputFiles[0]?.text ?? "", loader: "text" };
    });
  }
  return { outdir, minify, bundle: true, format: "esm", charset: "utf8", logLevel: "warning", plugins: [{ name: "embed", setup }] };
}

/** @param {(id: string) => boolean} usesMessage */
async function messagesModule(usesMessage) {
  const all = await readMessages("en");
  const entries = all.split(/^(?=[\w-]+ *=)/m).filter((entry) => {
    const id = entry.split(/ *=/)[0] ?? "";
    return usesMessage(id) || all.includes(`{ ${id}`);
  });
  // Each address is written out, so that a site's bundler finds the file.
  const files = (await translations()).map((it) => `["${it}", new URL("./messages-${it}.ftl", import.meta.url)]`);
  return `export const english = ${JSON.stringify(entries.join(""))}, translations = new Map([${files.join()}]);`;
}

async function translations() {
  const entries = await readdir(MESSAGES, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory() && entry.name !== "en").map((entry) => entry.name);
}

/** @param {string} language */
async function readMessages(language) {
  const files = (await readdir(join(MESSAGES, language))).filter((file) => file.endsWith(".ftl")).toSorted();
  const texts = await Promise.all(files.map((file) => readFile(join(MESSAGES, language, file), "utf8")));
  return texts.join("\n").replace(/^(#.*)?\n/gm, "");
}
