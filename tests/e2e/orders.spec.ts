import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";

const RACE = "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));";
const MANY_RACES = "for (let i = 0; i < 8; i++) require('crypto').pbkdf2('', '', 1e5, 8, 'sha1', () => console.log(i));";

const badge = (app: App) => app.page.getByRole("button", { name: /possible orders|^Order \d+ of/ });
const orders = (app: App) => app.page.getByRole("dialog", { name: "Possible orders" });

async function choose(app: App, order: string, action: string) {
  await badge(app).click();
  await orders(app).getByRole("listitem", { name: order }).getByRole("button", { name: action }).click();
  await expect(orders(app)).toBeHidden();
}

test.beforeEach(async ({ app }) => {
  await app.button("Node").click();
  await app.run(RACE);
});

test("each order of a race is listed, and opens at its fork", async ({ app }) => {
  await expect(badge(app)).toHaveAccessibleName("2 possible orders");
  await badge(app).click();
  await expect(orders(app).locator("ol li")).toHaveText(["immediate", "timeout", "timeout", "immediate"]);
  await app.page.keyboard.press("Escape");

  await choose(app, "Order 2", "Go to fork");
  await expect(app.caption).toContainText("here the clock ticks before Node checks its timers");
  await expect(app.caption).toContainText("It depends on");
  await expect(badge(app)).toHaveAccessibleName("Order 2 of 2");
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["timeout", "immediate"]);

  await choose(app, "Usual order", "Go to fork");
  await expect(app.caption).toContainText("here Node checks its timers before the clock ticks");
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["immediate", "timeout"]);
});

test("an order plays, outlasts a reload, and gives way to the next edit", async ({ app }) => {
  await choose(app, "Order 2", "Play this order");
  await expect(app.button("Pause")).toBeVisible();

  await app.page.reload();
  await expect(badge(app)).toHaveAccessibleName("Order 2 of 2");
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["timeout", "immediate"]);

  await app.runToEnd(`${RACE}\n`);
  await expect(app.output).toHaveText(["immediate", "timeout"]);
  await expect(badge(app)).toHaveAccessibleName("2 possible orders");

  await app.runToEnd(`setTimeout(() => {${RACE}});`);
  await expect(app.output).toHaveText(["immediate", "timeout"]);
  await expect(badge(app)).toBeHidden();
});

test("a search that meets its cap says at least", async ({ app }) => {
  await app.run(MANY_RACES);
  await expect(badge(app)).toHaveAccessibleName(/^At least \d+ possible orders$/);
});

test("an edit during a search runs on the engine that is already warm", async ({ app }) => {
  await app.run(MANY_RACES);
  const started: string[] = [];
  app.page.on("worker", (worker) => started.push(worker.url()));
  await app.run(RACE);
  await expect(badge(app)).toHaveAccessibleName("2 possible orders");
  expect(started).toEqual([]);
});
