import { expect } from "@playwright/test";
import { test } from "./app.ts";

/** Searches for longer than anyone will wait, inside one call that no hook can interrupt. */
const SEARCH = "[].indexOf.call({ length: 2 ** 50 }, 1)";
const HANGS = `console.log('before'); ${SEARCH}`;
/** Takes about one and a half budgets, and few seconds. */
const LONG = `console.log('before');
let ticks = 0;
const timer = setInterval(() => ++ticks < 3e5 || (clearInterval(timer), console.log(ticks)), 1);`;

test("a long run can be stepped at once, stopped with its steps kept, and run again", async ({ app, page }) => {
  await app.write(HANGS);
  await expect(app.button("Stop")).toBeVisible();
  await app.forward(1);
  await app.expectStep(1);
  await app.button("Stop").click();
  await expect(app.notice).toContainText("Stopped");
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["before"]);

  await app.button("Run again").click();
  await expect(page.getByRole("progressbar", { name: "Budget spent" })).toBeVisible();
  await app.runToEnd("console.log('after')");
  await expect(app.output).toHaveText(["after"]);
  await expect(app.button("Stop")).toBeHidden();
});

test("at the budget a run can go ten times further, until the next edit", async ({ app, page }) => {
  await app.run(LONG);
  await expect(app.notice).toContainText("budget was spent");
  await app.forward(2);
  await app.button("Run ten times further").click();
  await app.settled();
  await app.expectStep(2);
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["before", "300000"]);

  await app.run("while (true) {}");
  await expect(page.getByText("Just a long job?")).toBeVisible();
});

test("progress shows how much of the larger budget is spent", async ({ app, page }) => {
  // It hangs in the end, so the bar stays however quick the machine is.
  await app.run(LONG.replace("console.log(ticks)", SEARCH));
  await app.button("Run ten times further").click();
  await expect(page.getByRole("progressbar", { name: "Budget spent" })).toHaveAttribute("value", /^[1-9]/);
});

test("a draft that hangs can still be edited after a reload", async ({ app, page }) => {
  await app.write(HANGS);
  await expect(app.button("Stop")).toBeVisible();
  await page.reload();
  await expect(app.code).toHaveText(HANGS);
  await expect(app.button("Stop")).toBeVisible();
  await app.runToEnd("console.log('after')");
  await expect(app.output).toHaveText(["after"]);
});
