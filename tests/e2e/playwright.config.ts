import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const port = Number(process.env.E2E_PORT ?? 4817);

function chromium(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Put chromium on PATH, or set CHROMIUM to its path");
  return found;
}

export default defineConfig({
  outputDir: "../../target/e2e",
  forbidOnly: true,
  reporter: "list",
  // Generous, since a runaway snippet uses up its whole budget on a machine that may be busy.
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    // A test could not see or steer the requests that a service worker makes.
    serviceWorkers: "block",
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: chromium() },
  },
  webServer: {
    command: `npx esbuild --log-level=warning --serve=127.0.0.1:${port} --servedir=${process.env.E2E_SITE ?? "dist"}`,
    cwd: "../..",
    port,
  },
});
