import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";

const column = (app: App, side: "first" | "last") => app.page.locator(`.pair-row > :${side}-child code`);
const side = (app: App, name: string) => app.page.getByRole("region", { name });
const stack = (app: App, name: string) => side(app, name).getByRole("list", { name: "Call stack" });

test.beforeEach(({ app }) => app.button("Compare").click());

test("the first difference is marked and explained, and a button takes both sides to it", async ({ app, page }) => {
  await app.run("console.log('start');\nsetTimeout(() => console.log('a'), 1);\nsetTimeout(() => console.log('b'), 0);");
  await expect(column(app, "first")).toHaveText(["start", "b", "a"]);
  await expect(column(app, "last")).toHaveText(["start", "a", "b"]);
  await expect(page.locator(".is-first .row code")).toHaveText(["b", "a"]);
  await expect(page.locator(".finding")).toContainText("1 ms");

  await app.button("Go to that step").click();
  await expect(stack(app, "Left side")).toContainText("'b'");
  await expect(stack(app, "Right side")).toContainText("'a'");
  await expect(app.code.locator("[data-label=Browser]")).toContainText("'b'");
  await expect(app.code.locator("[data-label=Node]")).toContainText("'a'");
});

test("one host's API shows the other's error and its counterpart, and unlinked editors run the twins", async ({ app, page }) => {
  await app.run("requestAnimationFrame(() => console.log('next'));");
  await expect(column(app, "last")).toContainText(["ReferenceError: requestAnimationFrame is not defined"]);
  await expect(page.locator(".finding")).toContainText("setImmediate");

  await app.button("Unlink editors").click();
  await page.getByRole("textbox", { name: "Right-hand snippet" }).fill("setImmediate(() => console.log('next'));");
  await expect(column(app, "last")).toHaveText(["next"]);
  await expect(page.locator(".finding")).toBeHidden();

  await app.button("Link editors").click();
  await page.reload();
  await app.button("Unlink editors").click();
  await expect(page.getByRole("textbox", { name: "Right-hand snippet" })).toContainText("setImmediate");
});

test("either side can be any host and module kind", async ({ app, page }) => {
  await page.getByRole("combobox", { name: "Left side" }).selectOption("Node · CommonJS");
  await page.getByRole("combobox", { name: "Right side" }).selectOption("Node · ES module");
  await app.run("process.nextTick(() => console.log('tick')); queueMicrotask(() => console.log('microtask'));");
  await expect(column(app, "first")).toHaveText(["tick", "microtask"]);
  await expect(column(app, "last")).toHaveText(["microtask", "tick"]);
});

test("a side that cannot start leaves the other one playable", async ({ app }) => {
  await app.runToEnd("const top = 1; console.log(top);");
  await expect(column(app, "last")).toHaveText(["1"]);
});

test("the map says where each side stands", async ({ app, page }) => {
  await app.run("setTimeout(() => console.log(typeof window));");
  await app.button("Go to that step").click();
  await app.button("Frames and phases").click();
  await expect(page.locator(".map [aria-current]")).toHaveText(["timer tasks", "timers"]);
  await expect(page.getByRole("row", { name: /paint/ })).toContainText("no counterpart");
});
