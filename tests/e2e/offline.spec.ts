import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { App } from "./app.ts";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

test.use({ serviceWorkers: "allow" });

test("after one visit the app works offline, and still picks up a new release", async ({ page }) => {
  const site = { isUp: true, title: "First release" };
  const server = createServer(async (request, response) => {
    if (!site.isUp) return request.destroy();
    const file = request.url!.replace("/under/a/path/", "") || "index.html";
    const bytes = await readFile(join(process.env.E2E_SITE ?? "dist", file));
    const released = {
      "index.html": () => String(bytes).replace(/<title>.*</, `<title>${site.title}<`),
      "offline.js": () => String(bytes).replace(/[0-9a-f]{64}/, site.title),
    }[file];
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain", "cache-control": "max-age=600" });
    return response.end(released?.() ?? bytes);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const app = new App(page);

  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/under/a/path/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.isUp = false;
    await page.reload();
    await app.runToEnd("console.log('offline')");
    await expect(app.output).toHaveText(["offline"]);

    Object.assign(site, { isUp: true, title: "Second release" });
    await page.reload();
    await expect(page).toHaveTitle("Second release");
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("Second release")]);
    site.isUp = false;
    await page.reload();
    await expect(page).toHaveTitle("Second release");
    await app.settled();
  } finally {
    server.close();
    server.closeAllConnections();
  }
});
