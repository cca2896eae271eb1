import { expect } from "@playwright/test";
import { test } from "./app.ts";

const server = (blockMs: number) => `let served = 0;
function report() { const end = Date.now() + ${blockMs}; while (Date.now() < end); }
require('http').createServer((req, res) => { if (++served === 5) report(); res.end(); }).listen(3000);`;

test("a slow request leads to what held it up, and a pinned run stays beside the fix", async ({ app, page }) => {
  await app.button("Node").click();
  await app.button("Traffic").click();
  await app.button("Add requests").click();
  await page.getByLabel("Requests", { exact: true }).fill("20");
  await page.getByLabel("Every (ms)").fill("10");
  await app.button("Code").click();
  await app.run(server(300));

  await page.locator(".service .target").nth(10).click();
  await expect(app.cards("Call stack")).toContainText(["report()", "request 5"]);
  await expect(app.cards("Keeps the process alive")).toContainText(["port 3000"]);

  await app.button("Pin this run").click();
  await app.code.press("ControlOrMeta+a");
  await app.code.press("Delete");
  await app.run(server(20));
  await expect(page.locator(".service .stats > div").nth(2)).toHaveText(/max(19|20) mspinned (299|300)/);
});
