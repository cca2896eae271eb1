// Joins each language's files into one catalogue. English is built into the scripts, and the others are files to fetch.

/// <reference types="node" />
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const MESSAGES = "web/messages";

/** @param {string} site */
export async function writeTranslations(site) {
  const languages = await translations();
  await Promise.all(languages.map(async (it) => writeFile(join(site, `messages-${it}.ftl`), await readMessages(it))));
}

/**
 * Resolves "loopscope-messages".
 * @param {(id: string) => boolean} usesMessage
 * @returns {import("esbuild").Plugin}
 */
export function messagesPlugin(usesMessage = () => true) {
  return {
    name: "messages",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^loopscope-messages$/ }, ({ path }) => ({ path, namespace: "messages" }));
      onLoad({ filter: /./, namespace: "messages" }, async () => ({ contents: await messagesModule(usesMessage) }));
    },
  };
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
