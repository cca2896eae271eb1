// An embed as a reader finds it. Any uncaught error, CSP report or hydration mismatch fails the test.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { SERVED } from "./places.ts";

export class Scope {
  readonly element: Locator;

  constructor(within: Page | FrameLocator, nth = 0) {
    this.element = within.locator("loop-scope").nth(nth);
  }

  get box() {
    return this.element.locator(".ls");
  }

  get code() {
    return this.element.getByRole("textbox", { name: "Code" });
  }

  get output() {
    return this.element.getByRole("log", { name: "Console" }).locator("code");
  }

  get timeline() {
    return this.element.getByRole("slider", { name: "Timeline" });
  }

  get refusal() {
    return this.element.getByRole("alert");
  }

  button(name: string) {
    return this.element.getByRole("button", { name, exact: true });
  }

  source() {
    return this.element.evaluate((scope: HTMLElementTagNameMap["loop-scope"]) => scope.source);
  }

  async expectToPrint(lines: string[]) {
    await this.element.scrollIntoViewIfNeeded();
    await this.button("Go to end").click();
    await expect(this.output).toHaveText(lines);
  }
}

export const block = (code: string) => `<pre><code>${code}</code></pre>`;

interface Fixtures {
  /** What went wrong in the page. A test that expects something empties it. */
  faults: string[];
  /** Opens the plain site's page with another body, and optionally with its head rewritten. */
  open(body: string, rewrite?: (head: string) => string): Promise<Scope>;
}

export const test = base.extend<Fixtures>({
  faults: [
    async ({ page }, use) => {
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => /Content Security Policy|hydration/i.test(line.text()) && faults.push(line.text()));
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  open: ({ page }, use, { testId }) =>
    use(async (body, rewrite = (head) => head) => {
      const [head = ""] = readFileSync(join(SERVED, "plain/index.html"), "utf8").split("<body>");
      writeFileSync(join(SERVED, `plain/${testId}.html`), `${rewrite(head)}<body>${body}</body></html>`);
      await page.goto(`/plain/${testId}.html`);
      return new Scope(page);
    }),
});
