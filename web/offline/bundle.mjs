// Bundles the service worker, with the list of the files that it keeps.

/// <reference types="node" />
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { build } from "esbuild";

/** @param {string} site A folder that holds every other file of the site. */
export async function bundleServiceWorker(site) {
  const outfile = join(site, "offline.js");
  const entries = await readdir(site, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const files = paths.filter((file) => file !== outfile).toSorted();
  const contents = await Promise.all(files.map((file) => readFile(file)));
  await build({
    entryPoints: ["web/offline/worker.ts"],
    outfile,
    define: {
      SITE_FILES: JSON.stringify(files.map((file) => relative(site, file))),
      SITE_DIGEST: JSON.stringify(createHash("sha256").update(Buffer.concat(contents)).digest("hex")),
    },
    logLevel: "warning",
  });
}
