// Real builds of documentation sites.

import { expect } from "@playwright/test";
import { Scope, test } from "./scope.ts";

test("a plain page under the strict policy runs, edits and plays a trace", async ({ page }) => {
  await page.goto("/plain/");
  const scope = new Scope(page);
  await scope.expectToPrint(["tick", "promise", "timer"]);
  await expect(scope.element.locator("pre")).toBeHidden();
  for (const word of ["one", "two", "three"]) {
    await scope.code.fill(`// Replaced whole.\nconsole.log('${word}');`);
    await scope.expectToPrint([word]);
  }
  await new Scope(page, 1).expectToPrint(["start", "promise", "timer"]);
});

test("mdBook's hotkeys hear nothing that is typed, and still work outside", async ({ page }) => {
  await page.goto("/mdbook/guide/order.html");
  const scope = new Scope(page);
  await scope.expectToPrint(["promise", "timer"]);
  await scope.code.fill("");
  await page.keyboard.type("console.log('s/?')");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  await scope.expectToPrint(["s/?"]);
  await scope.code.press("Escape");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(scope.timeline).toHaveAttribute("aria-valuenow", "1");
  await expect(page.getByRole("searchbox")).toBeHidden();
  await expect(page).toHaveURL(/order/);

  await page.getByRole("heading", { name: "Order" }).click({ position: { x: 400, y: 10 } });
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/end/);
});

test("mdBook's themes are followed, and only its marked fences are upgraded", async ({ page }) => {
  await page.goto("/mdbook/fences.html");
  const scope = new Scope(page);
  await scope.expectToPrint(["tick", "immediate"]);
  await expect(page.locator("loop-scope")).toHaveCount(1);
  await expect(page.locator("pre:visible")).toHaveText(["console.log('left alone');"]);
  await expect(scope.box).toHaveCSS("color-scheme", "light");
  await page.getByTitle("Change theme").click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await expect(scope.box).toHaveCSS("color-scheme", "dark");
});

test("VitePress renders on the server, hydrates, and navigates without loading the engine again", async ({ page, request }) => {
  expect(await (await request.get("/vitepress/")).text()).toMatch(/<loop-scope>.*setTimeout/s);
  const engines: string[] = [];
  page.on("request", (it) => it.url().includes("engine_bg") && engines.push(it.url()));
  await page.goto("/vitepress/");
  const scope = new Scope(page);
  await scope.expectToPrint(["promise", "timer"]);
  expect(await scope.source()).toBe(
    "setTimeout(() => console.log('timer'), 0);\n\nPromise.resolve().then(() => console.log('promise'));",
  );

  await page.getByRole("link", { name: "Node", exact: true }).click();
  await expect(scope.output).toHaveText(["tick", "immediate"]);
  await expect(page.locator("div.language-js")).toBeHidden();
  await page.getByRole("link", { name: "trace", exact: true }).click();
  await expect(scope.output).toHaveText(["start", "promise", "timer"]);
  await page.goBack();
  await page.getByRole("link", { name: "order", exact: true }).click();
  await scope.expectToPrint(["promise", "timer"]);
  await expect(page.locator("loop-scope")).toHaveCount(1);
  expect(engines).toHaveLength(1);
});

test("VitePress's dark switch is followed, and its search key is not triggered by typing", async ({ page }) => {
  await page.setViewportSize({ width: 1400, height: 900 });
  await page.goto("/vitepress/");
  const scope = new Scope(page);
  await scope.code.fill("");
  await page.keyboard.type("console.log(6/3)");
  await scope.expectToPrint(["2"]);
  for (const theme of ["dark", "light"]) {
    await page.getByRole("switch").first().click();
    await expect(scope.box).toHaveCSS("color-scheme", theme);
  }
});
