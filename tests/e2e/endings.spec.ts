import { expect } from "@playwright/test";
import { test } from "./app.ts";

/** Searches for longer than anyone will wait, inside one call that no hook can interrupt. */
const HANGS = "console.log('before'); [].indexOf.call({ length: 2 ** 50 }, 1)";

test("a syntax error is underlined, and the last good run is marked stale", async ({ app, page }) => {
  await app.runToEnd("console.log('good')");
  await app.run("console.log('new');\nlet x = ;");
  await expect(app.notice).toContainText("Syntax error on line 2");
  await expect(app.code.locator(".is-wrong")).toHaveText(";");
  await expect(page.getByText("Stale")).toBeVisible();
  await expect(app.output).toHaveText(["good"]);

  await app.runToEnd("console.log('mended')");
  await expect(page.getByText("Stale")).toBeHidden();
  await expect(app.output).toHaveText(["mended"]);
});

test("an endless chain of microtasks names what it starved", async ({ app }) => {
  await app.run("setTimeout(function save() {}, 0);\n(function spin() { queueMicrotask(spin); })();");
  await expect(app.notice).toContainText("Endless microtasks");
  await expect(app.cards("Starved")).toHaveText([/save\(\)/]);
});

test("an API that is not modelled is named, at its line", async ({ app }) => {
  await app.runToEnd("console.log('before');\nindexedDB.open('notes');");
  await expect(app.notice).toContainText(/line 2.*indexedDB/);
  await expect(app.output).toHaveText(["before"]);
});

test("a hung run can be played, and an edit supersedes it without fetching the engine again", async ({ app, page }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await app.write(HANGS);
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["before"]);
  await expect(page.getByText("so far")).toBeVisible();

  await app.runToEnd("console.log('after')");
  await expect(app.output).toHaveText(["after"]);
  expect(fetched.filter((url) => url.endsWith(".wasm"))).toEqual([]);
});

test("the watchdog ends a hung run and keeps its steps", async ({ app, page }) => {
  await page.clock.install();
  await app.write(HANGS);
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["before"]);
  await page.clock.fastForward("01:00");
  await expect(app.notice).toContainText("timed out");
  await expect(app.output).toHaveText(["before"]);
});

test("a trap ends the run as a crash, and the next run works", async ({ app, page }) => {
  // Boa's own traps get mended one by one, so this worker traps under the engine when asked to post "trap!".
  const trapping = `{ const post = postMessage; self.postMessage = (report) => {
    if (JSON.stringify(report).includes("trap!")) throw new WebAssembly.RuntimeError("memory access out of bounds");
    post(report);
  }; }`;
  await page.context().route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: trapping + (await response.text()) });
  });
  await app.open();
  await app.runToEnd("console.log('before'); console.log('trap!');");
  await expect(app.notice).toContainText("The engine crashed");
  await expect(app.output).toHaveText(["before"]);
  await app.runToEnd("console.log('after')");
  await expect(app.output).toHaveText(["after"]);
});

test("a failed download of the engine is reported, and the next edit tries again", async ({ app, page }) => {
  await page.route("**/loopscope-engine_bg.wasm", (route) => route.abort(), { times: 1 });
  await app.open();
  await expect(app.notice).toContainText("Failed to fetch");
  await app.runToEnd("console.log('after')");
  await expect(app.output).toHaveText(["after"]);
});

test("a long run keeps the page small and all of its output within reach", async ({ app, page }) => {
  await app.runToEnd("for (let i = 1; i <= 10000; i++) setTimeout(() => console.log(i), i);");
  await expect(app.output.last()).toHaveText("10000");
  expect(await page.locator("*").count()).toBeLessThan(6000);
  await page.getByRole("button", { name: "Show earlier output" }).click();
  await expect(app.output.first()).toHaveText("9001");
});
