// Holds whatever a page now shows to WCAG 2.2 AA, in both themes, wide and on a phone.

import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const PHONE = { width: 390, height: 780 };

/** Fails softly, so that one run names every violation. The page must follow the system's theme. */
export async function audit(page: Page, view: string) {
  // The page's policy forbids a script tag.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const own = page.viewportSize()!;
  for (const size of own.width === PHONE.width ? [own] : [PHONE, own]) {
    await page.setViewportSize(size);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await expect.poll(() => page.locator(".ls").first().evaluate(settledTheme)).toBe(colorScheme);
      expect.soft(await page.evaluate(violations, WCAG), `${view}, ${colorScheme}, ${size.width} wide`).toEqual([]);
    }
  }
}

async function settledTheme(box: Element) {
  await Promise.allSettled(box.getAnimations({ subtree: true }).map((animation) => animation.finished));
  const red = Number(/\d+/.exec(getComputedStyle(box).backgroundColor));
  return red < 128 ? "dark" : "light";
}

async function violations(tags: string[]) {
  const inPage: typeof axe = Reflect.get(window, "axe");
  const found = await inPage.run({ runOnly: tags, resultTypes: ["violations"] });
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target.join()}: ${node.failureSummary}`));
}
