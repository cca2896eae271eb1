import { expect, type Page } from "@playwright/test";
import { type App, test } from "./app.ts";

const TWO_QUEUES = `setTimeout(() => console.log('timer'), 0);
Promise.resolve().then(() => console.log('then'));
console.log('sync');`;

const RACE = `setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));`;

const lines = (page: Page) => page.getByRole("list", { name: "Lines to put in order" }).getByRole("button");
const toggle = (page: Page) => page.getByRole("switch", { name: "Predict first" });

async function guess(app: App, ...order: string[]) {
  for (const text of order) await lines(app.page).filter({ hasText: text }).click();
  await app.button("Check").click();
}

test("the result stays hidden until a right guess, whatever keys are pressed", async ({ app, page }) => {
  await toggle(page).click();
  await app.run(TWO_QUEUES);
  await expect(lines(page).locator("code")).toHaveText(["timer", "then", "sync"]);
  await expect(app.button("Check")).toBeDisabled();
  await lines(page).first().press("End");
  await expect(app.timeline).toHaveCount(0);
  await expect(page.getByRole("log")).toHaveCount(0);
  await expect(app.code.locator(".is-now")).toHaveCount(0);

  await guess(app, "sync", "then", "timer");
  await expect(app.caption).toContainText("Correct");
  await app.expectStep(0);
  await app.forward(1);
  await expect(app.caption).toContainText("goes on the call stack");
});

test("a mistake jumps to the step that decides it and says the rule", async ({ app, page }) => {
  await app.run(TWO_QUEUES);
  await toggle(page).click();
  await guess(app, "sync", "timer", "then");
  await expect(app.caption).toContainText(/Not quite\. then comes before timer because .*microtask/);
  await expect(app.cards("Call stack")).toHaveText([/'then'/]);
  await expect(app.cards("Tasks")).toHaveText([/'timer'/]);

  await app.button("Try again").click();
  await guess(app, "sync", "then", "timer");
  await expect(app.caption).toContainText("Correct");
  await app.run(TWO_QUEUES.replace("sync", "other"));
  await expect(lines(page).locator("code")).toHaveText(["timer", "then", "other"]);
});

for (const order of [["timeout", "immediate"], ["immediate", "timeout"]]) {
  test(`${order.join(" before ")} is accepted, and is the order that plays`, async ({ app, page }) => {
    await app.button("Node").click();
    await app.run(RACE);
    await toggle(page).click();
    await guess(app, ...order);
    await expect(app.caption).toContainText("yours is one of them");
    await app.button("Go to end").click();
    await expect(app.output).toHaveText(order);
  });
}

test("the keyboard picks a line, takes it back, and checks", async ({ app, page }) => {
  await app.run("queueMicrotask(() => console.log('b'));\nconsole.log('a');");
  await toggle(page).press("Space");
  await lines(page).first().focus();
  for (const key of ["Enter", "Tab", "Space", "Shift+Tab", "Enter", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("list", { name: "Your prediction" }).getByRole("listitem")).toHaveText(["a", "b"]);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(app.caption.getByText("That is the order")).toBeFocused();
});

test("a snippet with nothing to order says so, and its run can be shown", async ({ app, page }) => {
  await toggle(page).click();
  await app.run("console.log('only')");
  await expect(app.caption).toContainText("no order to predict");
  await app.button("Show the run").click();
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["only"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true });

  test("it works by touch", async ({ app, page }) => {
    await page.getByRole("button", { name: "Lessons" }).tap();
    await toggle(page).tap();
    for (const text of ["start", "end", "then 1", "then 2", "timer"]) await lines(page).filter({ hasText: text }).tap();
    await app.button("Check").tap();
    await expect(app.caption).toContainText("Correct");
  });
});
