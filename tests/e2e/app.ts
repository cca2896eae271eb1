// The page as a user finds it, by roles and names. Any uncaught error or CSP violation fails the test.

import { test as base, expect, type Page } from "@playwright/test";

export class App {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get code() {
    return this.page.getByRole("textbox", { name: "Code" });
  }

  get output() {
    return this.page.getByRole("log", { name: "Console" }).locator("code");
  }

  get caption() {
    return this.page.locator(".caption");
  }

  get notice() {
    return this.page.getByRole("status");
  }

  get timeline() {
    return this.page.getByRole("slider", { name: "Timeline" });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  cards(list: string) {
    return this.page.getByRole("list", { name: list, exact: true }).getByRole("listitem");
  }

  async open() {
    await this.page.goto("/");
    await this.settled();
  }

  async settled() {
    await expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  }

  async write(source: string) {
    await this.code.fill(source);
  }

  async run(source: string) {
    await this.write(source);
    await this.settled();
  }

  async runToEnd(source: string) {
    await this.run(source);
    await this.button("Go to end").click();
  }

  async forward(steps: number) {
    await this.button("Step forward").click({ clickCount: steps });
  }

  async stepUntil(caption: string) {
    const isThere = async () => (await this.caption.textContent())?.includes(caption);
    while (!(await isThere())) await this.forward(1);
  }

  async expectStep(step: number | string) {
    await expect(this.timeline).toHaveAttribute("aria-valuenow", String(step));
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    const app = new App(page);
    await app.open();
    await use(app);
    expect(faults).toEqual([]);
  },
});
