import { expect } from "@playwright/test";
import { test } from "./app.ts";

test("the draft, its host and the theme survive a reload", async ({ app, page }) => {
  await app.write("console.log(typeof process) // é😀");
  await app.button("Node").click();
  await app.button("Switch to the dark theme").click();
  await app.open();
  await expect(app.code).toHaveText("console.log(typeof process) // é😀");
  await expect(page.locator(".ls")).toHaveCSS("color-scheme", "dark");
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["object"]);
});

for (const [what, stored] of [
  ["damaged", '{"version":1,"sour'],
  ["newer", '{"version":2,"source":"later()","host":"node","module":false}'],
] as const) {
  test(`a ${what} draft is passed over and left in storage`, async ({ app, page }) => {
    await page.evaluate((text) => localStorage.setItem("loopscope.draft", text), stored);
    await app.open();
    await expect(app.code).toContainText("console.log('start')");
    expect(await page.evaluate(() => localStorage.getItem("loopscope.draft"))).toBe(stored);
  });
}

test("without storage the page works, and says that the draft is not saved", async ({ app, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await app.open();
  await app.button("Switch to the dark theme").click();
  await app.runToEnd("console.log('works')");
  await expect(app.output).toHaveText(["works"]);
  await expect(app.notice).toContainText("would not save the draft");
});
