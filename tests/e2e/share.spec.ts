import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";

const FIRST_VERSION_LINK = readFileSync("tests/formats/link-1.txt", "utf8").trim();
const SHARED = "console.log(typeof process, '</code> é😀 Привіт #%'); setTimeout(() => console.log(2))";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function share(app: App): Promise<string> {
  await app.button("Share").click();
  await expect(app.page.getByRole("dialog", { name: "Share" })).toContainText("Copied");
  const link = await app.page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await app.page.keyboard.press("Escape");
  return link;
}

test("a link opens the snippet, host and step in another browser", async ({ app, browser }) => {
  await app.button("Node").click();
  await app.run(SHARED);
  await app.forward(2);
  const other = await browser.newPage();
  await other.goto(await share(app));
  await expect(other.getByRole("textbox", { name: "Code" })).toHaveText(SHARED);
  await expect(other.getByRole("slider", { name: "Timeline" })).toHaveAttribute("aria-valuenow", "2");
  await expect(other.getByRole("log", { name: "Console" })).toContainText("object </code> é😀 Привіт #%");
});

test("a link and its edits survive a reload, and never replace the reader's own draft unasked", async ({ app, page }) => {
  await app.run("console.log('mine')");
  await page.goto(`/#${FIRST_VERSION_LINK}`);
  await expect(app.code).toContainText("Привіт, 世界");
  await app.run("console.log('edited')");
  await expect(page).not.toHaveURL(new RegExp(FIRST_VERSION_LINK));
  await page.reload();
  await expect(app.code).toHaveText("console.log('edited')");

  await app.button("Back to it").click();
  await expect(app.code).toHaveText("console.log('mine')");
  await page.goBack();
  await expect(app.code).toHaveText("console.log('edited')");
  await app.button("Replace it with this").click();
  await app.open();
  await expect(app.code).toHaveText("console.log('edited')");
});

for (const [what, fragment, cause] of [
  ["cut", FIRST_VERSION_LINK.slice(0, 60), "cut short"],
  ["newer", "share=2.abc", "A newer Loopscope wrote it"],
] as const) {
  test(`a ${what} link is reported over the reader's own draft`, async ({ app, page }) => {
    await app.run("console.log('mine')");
    await page.goto(`/#${fragment}`);
    await expect(app.notice).toContainText(cause);
    await expect(app.code).toHaveText("console.log('mine')");
  });
}
