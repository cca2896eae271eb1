import { defineConfig } from "@playwright/test";
import shared from "../e2e/playwright.config.ts";
import { PORT, ROOT, SITES } from "./places.ts";

const serve = (port: number, folder: string) => `npx esbuild --log-level=warning --serve=127.0.0.1:${port} --servedir=${folder}`;

export default defineConfig({
  ...shared,
  timeout: 60_000, expect: { timeout: 12_000 }, outputDir: "../../target/embed-results",
  use: { ...shared.use, baseURL: SITES, viewport: { width: 1100, height: 800 } },
  webServer: [
    {
      command: `node tests/embed/build.ts && ${serve(PORT, "target/embed/served")}`,
      cwd: ROOT,
      port: PORT,
      timeout: 300_000,
      reuseExistingServer: "E2E_REUSE" in process.env,
    },
    { command: `${serve(PORT + 1, "dist")} --cors-origin=${SITES}`, cwd: ROOT, port: PORT + 1 },
  ],
});
