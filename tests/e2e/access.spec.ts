// Every view passes axe, and the page works by keyboard, by touch and without motion.

import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";
import { audit } from "./audit.ts";

const TWO_QUEUES = `setTimeout(() => console.log('timer'), 0);
Promise.resolve().then(() => console.log('then'));
console.log('sync');`;

/** More than any list has room for. */
const CROWD = `const shared = { n: 1 }, list = [shared, 'two'];
async function wait() { await new Promise((open) => setTimeout(open, 9)); }
wait(); Promise.reject(new Error('no')).catch(console.error);
for (let i = 0; i < 12; i++) { setTimeout(() => console.log(i), i % 2 * 50); queueMicrotask(() => {}); }
(function deep(n) { n ? deep(n - 1) : console.warn(typeof window); })(12);`;

const SERVER = `let served = 0;
function report() { const end = Date.now() + 100; while (Date.now() < end); }
require('http').createServer((req, res) => { if (++served === 5) report(); res.end(); }).listen(3000);`;

async function openLesson(app: App, name: string) {
  const before = await app.code.textContent();
  await app.page.goto(`/#lesson=${name}`);
  await expect(app.code).not.toHaveText(before!);
  await app.settled();
}

test.describe("axe finds nothing in", () => {
  test.slow();

  test("the lessons and the sheets of the top bar", async ({ app, page }) => {
    await audit(page, "the first lesson");
    for (const name of ["Keys", "Share", "Embed", "Lessons"]) {
      await app.page.getByRole("button", { name }).first().click();
      await expect(page.locator(":popover-open")).toBeVisible();
      await audit(page, name);
      await page.keyboard.press("Escape");
    }
  });

  test("a crowded run, and the tabs that explain it", async ({ app, page }) => {
    await app.run(CROWD);
    await app.stepUntil("object");
    await app.button("Variables").click();
    await expect(page.locator(".heap")).toBeVisible();
    await audit(page, "Variables");
    await app.button("Promises").click();
    await expect(app.cards("Suspended")).toHaveCount(1);
    await audit(page, "Promises");
    await app.button("Console").click();
    await app.button("Go to end").click();
    await app.output.last().click();
    await expect(page.getByRole("region", { name: "Why?" })).toBeVisible();
    await audit(page, "Why?");
  });

  test("the Screen, a page's Metrics and the scenario's forms", async ({ app, page }) => {
    await openLesson(app, "inp");
    await app.button("Go to end").click();
    await app.button("Metrics").click();
    await app.button("Page").click();
    await page.getByLabel("At (ms)").first().fill("soon");
    await page.getByLabel("At (ms)").first().blur();
    await audit(page, "Metrics and a refused click");
    await app.button("Network").click();
    await app.button("Add a response").click();
    await app.settled();
    await app.button("Go to end").click();
    await app.button("Enlarge the screen").click();
    await audit(page, "Network and the large Screen");
  });

  test("Node's phases, pool, orders and Metrics", async ({ app, page }) => {
    await openLesson(app, "thread-pool");
    await app.button("Files").click();
    await app.button("Add a file").click();
    await app.settled();
    await app.button("Next task").click();
    await audit(page, "the pool and Files");

    await app.button("Code").click();
    await app.run("setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));");
    await page.getByRole("button", { name: "possible orders" }).click();
    await audit(page, "orders");
    await page.keyboard.press("Escape");

    await app.run(SERVER);
    await app.button("Traffic").click();
    await app.button("Add requests").click();
    await page.getByLabel("Requests", { exact: true }).fill("20");
    await app.settled();
    await app.button("Pin this run").click();
    await page.locator(".service .target").nth(10).click();
    await audit(page, "Metrics and Traffic");
  });

  test("Compare", async ({ app, page }) => {
    await app.button("Compare").click();
    await app.run(`setTimeout(() => console.log(typeof window));\n${TWO_QUEUES}`);
    await app.button("Go to that step").click();
    await audit(page, "Compare");
    await app.button("Frames and phases").click();
    await app.button("Unlink editors").click();
    await app.settled();
    await audit(page, "the map and two editors");
  });

  test("Predict first and the notices", async ({ app, page }) => {
    const lines = page.getByRole("list", { name: "Lines to put in order" }).getByRole("button");
    await app.run(TWO_QUEUES);
    await page.getByRole("switch", { name: "Predict first" }).click();
    await lines.first().click();
    await audit(page, "the question");
    for (const nth of [1, 2]) await lines.nth(nth).click();
    await app.button("Check").click();
    await audit(page, "the verdict");
    await page.getByRole("switch", { name: "Predict first" }).click();

    await app.runToEnd("console.log('a'); setTimeout(function save() {});\n(function spin() { queueMicrotask(spin); })();");
    await audit(page, "a runaway");
    await app.run("let x = ;");
    await expect(app.notice).toContainText("Syntax error");
    await audit(page, "a syntax error over a stale run");
  });
});

test("Tab reaches the editor, Escape leaves it, and ? lists the keys", async ({ app, page }) => {
  const keys = page.getByRole("dialog", { name: "Keys" });
  for (let tabs = 0; tabs < 30 && !(await app.code.evaluate((it) => it.matches(":focus"))); tabs++) await page.keyboard.press("Tab");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("console.log('why?')");
  await expect(keys).toBeHidden();
  await app.settled();
  for (const key of ["Escape", "End", "Tab"]) await page.keyboard.press(key);
  await expect(app.output).toHaveText(["why?"]);
  await expect(app.caption).toBeFocused();

  await page.keyboard.press("?");
  await expect(keys).toContainText("Play or pause");
  await page.keyboard.press("Escape");
  await expect(keys).toBeHidden();
  await expect(app.caption).toBeFocused();
});

test("the arrows reach every card of a row, and a step keeps the focus on the stage", async ({ app, page }) => {
  await app.run("for (let i = 0; i < 12; i++) setTimeout(() => console.log(i));\nconsole.log('queued them');");
  await app.stepUntil("queued them");
  await app.cards("Tasks").first().focus();
  await expect(app.code.locator(".is-pointed").first()).toBeVisible();
  await expect(app.cards("Tasks").last()).not.toBeInViewport();
  for (let card = await app.cards("Tasks").count(); card > 1; card--) await page.keyboard.press("ArrowDown");
  await expect(app.cards("Tasks").last()).toBeFocused();
  await expect(app.cards("Tasks").last()).toBeInViewport();
  await page.keyboard.press("End");
  await expect(page.getByRole("group", { name: "Event loop" })).toBeFocused();
});

test("a step's caption is announced", async ({ app, page }) => {
  await app.forward(1);
  await expect(page.locator("[aria-live=polite]", { hasText: "goes on the call stack" })).toBeVisible();
});

test("with reduced motion nothing moves", async ({ app, page }) => {
  // Counted as they start, since on a busy machine one can be over within a frame.
  const flights = await page.evaluateHandle(() => {
    const started: Element[] = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      started.push(this);
      return animate.apply(this, args);
    };
    return started;
  });
  const takeFlights = () => flights.evaluate((started) => started.splice(0).length);
  await app.run(TWO_QUEUES);
  await app.forward(2);
  await app.expectStep(2);
  expect(await takeFlights()).toBeGreaterThan(0);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.forward(5);
  await app.expectStep(7);
  expect(await takeFlights()).toBe(0);
  await expect(page.locator(".playhead")).toHaveCSS("transition-duration", "0s");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test("the hosts, the transport, the timeline and the menu work by touch", async ({ app, page }) => {
    await app.run(TWO_QUEUES);
    await app.button("Node").tap();
    await app.settled();
    await app.button("Step forward").tap();
    await app.expectStep(1);
    await app.timeline.tap({ position: { x: (await app.timeline.boundingBox())!.width - 2, y: 30 } });
    await expect(app.output).toHaveText(["sync", "then", "timer"]);
    await app.button("Menu").tap();
    await audit(page, "the menu");
    for (const name of ["Share", "Embed"]) {
      await app.button(name).tap();
      await expect(page.getByRole("dialog", { name })).toBeInViewport({ ratio: 1 });
      await audit(page, `${name} from the menu`);
      await page.keyboard.press("Escape");
    }
  });
});
