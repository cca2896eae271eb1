// Asking why a line was logged, and why two lines are in the order they are.

import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";

const SNIPPET = `const later = new Promise((resolve) => setTimeout(resolve, 100));
later.then(() => console.log('done'));
queueMicrotask(() => console.log('soon'));
console.log('now');`;

const answer = (app: App) => app.page.getByRole("region", { name: "Why?" });
const links = (app: App) => answer(app).getByRole("listitem").getByRole("button");

test("a click on a line gives its causes, and each one is a jump", async ({ app }) => {
  await app.runToEnd(SNIPPET);
  await app.output.getByText("done").click();
  await expect(links(app)).toHaveText([
    /Logged by the then callback from line 2/,
    /fulfilled, by the 100 ms timer from line 1/,
    /queued when its wait ran out/,
    /set by the top-level code/,
    /where the run starts/,
  ]);
  await links(app).nth(1).click();
  await expect(app.caption).toContainText("The promise it waited for is fulfilled");
  await links(app).nth(3).click();
  await expect(app.caption).toContainText("A 100 ms timer starts");
  await expect(links(app).nth(3)).toHaveAttribute("aria-current", "step");

  await app.run("console.log('other')");
  await expect(answer(app)).toHaveCount(0);
});

test("the keyboard picks two lines, gets their rule, and closes the answer", async ({ app, page }) => {
  await app.runToEnd(SNIPPET);
  await app.button("Why?").last().focus();
  for (const key of ["Enter", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await expect(links(app)).toHaveText([/done has to wait for the 100 ms timer.* the microtask queue is emptied/]);
  await expect(app.output).toHaveText(["now", "soon", "done"]);
  await page.keyboard.press("Escape");
  await expect(answer(app)).toHaveCount(0);
  await expect(app.button("Why?").nth(1)).toBeFocused();
});

test("selecting a line's text asks nothing", async ({ app, page }) => {
  await app.runToEnd(SNIPPET);
  await app.output.first().dragTo(app.output.last());
  await app.output.first().dragTo(app.output.first(), { sourcePosition: { x: 1, y: 8 }, targetPosition: { x: 40, y: 8 } });
  await app.output.last().click();
  await expect(answer(app).getByRole("heading")).toHaveText("Why done?");
  await expect(page.getByRole("button", { name: "Why?", pressed: true })).toHaveCount(1);
});

for (const viewport of [{ width: 700, height: 460 }, { width: 390, height: 780 }]) {
  test.describe(`${viewport.width} wide, by touch`, () => {
    test.use({ viewport, hasTouch: true });

    test("the line and its answer are both in view", async ({ app }) => {
      await app.runToEnd(SNIPPET);
      await app.output.getByText("done").tap();
      await expect(links(app).first()).toBeInViewport({ ratio: 1 });
      await expect(app.output.getByText("done")).toBeInViewport({ ratio: 0.9 });
      await app.output.getByText("soon").tap();
      await links(app).getByText("microtask queue is emptied").tap();
      await expect(app.caption).toContainText("microtasks go before any task");
    });
  });
}
