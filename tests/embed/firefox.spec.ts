// A smoke test in the system's Firefox, which Playwright cannot drive.

import { expect, test } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";
import { SITES } from "./places.ts";

async function expectToPrint(page: Page, scope: string, lines: string[]) {
  await expect(async () => {
    await page.$eval(`${scope} >>> [aria-label="Go to end"]`, (button) => (button as HTMLElement).click());
    expect(await page.$$eval(`${scope} >>> [role=log] code`, (all) => all.map((it) => it.textContent))).toEqual(lines);
  }).toPass({ timeout: 90_000 });
}

test("in Firefox, both editions play and an edit runs", async () => {
  test.slow();
  const executablePath = process.env.FIREFOX;
  if (!executablePath) throw new Error("Set FIREFOX to its path, as `cargo xtask test embed` does");
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 900, height: 1300 } });
  try {
    const page = await browser.newPage();
    await page.evaluateOnNewDocument(() => {
      addEventListener("securitypolicyviolation", ({ violatedDirective }) => (document.title = violatedDirective));
    });
    await page.goto(`${SITES}/plain/`);
    await expectToPrint(page, "loop-scope[host]", ["tick", "promise", "timer"]);
    await expectToPrint(page, "loop-scope[trace]", ["start", "promise", "timer"]);

    await page.click("loop-scope[trace] >>> textarea");
    await page.keyboard.type("console.log('typed')");
    await expectToPrint(page, "loop-scope[trace]", ["start", "typed", "promise", "timer"]);
    expect(await page.title()).toBe("Handbook");
  } finally {
    await browser.close();
  }
});
