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

for (const [what, stored, cause] of [
  ["damaged", '{"version":1,"sour', "It is damaged"],
  ["newer", '{"version":2,"source":"later()","host":"node","module":false}', "A newer Loopscope wrote it"],
] as const) {
  test(`a ${what} draft is reported, and outlives the next edit`, async ({ app, page }) => {
    await page.evaluate((text) => localStorage.setItem("loopscope.draft", text), stored);
    await app.open();
    await expect(app.notice).toContainText(cause);
    await app.runToEnd("console.log('works')");
    await expect(app.output).toHaveText(["works"]);
    expect(await page.evaluate(() => localStorage.getItem("loopscope.draft.unread"))).toBe(stored);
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
