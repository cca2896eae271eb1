import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./app.ts";

const TWO_QUEUES = `setTimeout(() => console.log('timer'), 0);
Promise.resolve().then(() => console.log('then'));
console.log('sync');`;

const readCase = (file: string) => readFileSync(new URL(`../cases/${file}`, import.meta.url), "utf8");

for (const [host, name] of [
  ["Browser", "browser/tasks/script-then-microtasks-then-timer"],
  ["Node", "node/ticks/drain-between-timers"],
] as const) {
  test(`prints what the real ${host} printed`, async ({ app }) => {
    await app.button(host).click();
    await app.runToEnd(readCase(`${name}.js`));
    await expect(app.output).toHaveText(JSON.parse(readCase(`${name}.json`)).outputs[0]);
  });
}

test("lanes fill and empty in order, forwards and back", async ({ app }) => {
  await app.run(TWO_QUEUES);
  await app.forward(4);
  await expect(app.cards("Tasks")).toHaveText([/timer 0 ms.*'timer'.*L1/]);
  await expect(app.cards("Microtasks")).toHaveText([/then.*'then'.*L2/]);
  await expect(app.output).toHaveText(["sync"]);

  await app.forward(2);
  await expect(app.cards("Call stack")).toHaveText([/'then'/]);
  await expect(app.cards("Microtasks")).toHaveCount(0);
  await expect(app.caption).toContainText("microtasks go before any task");
  await expect(app.code.locator(".is-now")).toContainText("Promise.resolve()");

  await app.button("Step back").click();
  await expect(app.cards("Call stack")).toHaveCount(0);
  await expect(app.cards("Microtasks")).toHaveCount(1);
});

test("a card flies from its lane to the stack", async ({ app, page }) => {
  await app.run(TWO_QUEUES);
  await app.forward(5);
  await page.waitForFunction(() => document.getAnimations().length === 0);
  const inLane = await app.cards("Microtasks").boundingBox();
  const takeOff = await app.button("Step forward").evaluate(async (button: HTMLElement) => {
    button.click();
    await new Promise(requestAnimationFrame);
    const card = document.querySelector(".stack [data-job]");
    for (const animation of card?.getAnimations() ?? []) animation.currentTime = 0;
    return card?.getBoundingClientRect().toJSON();
  });
  expect([Math.round(takeOff.x), Math.round(takeOff.y)]).toEqual([inLane?.x ?? NaN, inLane?.y ?? NaN].map(Math.round));
});

test("pointing at a card or a console line marks its code", async ({ app }) => {
  await app.run(TWO_QUEUES);
  await app.forward(4);
  const marked = async () => (await app.code.locator(".is-pointed").allTextContents()).join("");
  await app.cards("Tasks").hover();
  await expect.poll(marked).toContain("setTimeout");
  await app.output.hover();
  await expect.poll(marked).toContain("log");
  await app.caption.hover();
  await expect.poll(marked).toBe("");
});

test("every transport control has a key, and typing presses none of them", async ({ app, page }) => {
  await app.run(TWO_QUEUES);
  await app.code.press("Home");
  await app.code.press("ArrowRight");
  await app.expectStep(0);
  await app.code.press("Escape");

  const last = (await app.timeline.getAttribute("aria-valuemax")) ?? "";
  for (const [key, step] of [["End", last], ["Home", 0], ["ArrowRight", 1], ["n", 8], ["ArrowLeft", 7]] as const) {
    await page.keyboard.press(key);
    await app.expectStep(step);
  }
  await page.keyboard.press("+");
  await expect(page.getByRole("combobox", { name: "Speed" })).toHaveValue("2×");
  await page.keyboard.press("Space");
  await app.expectStep(last);
  await expect(app.button("Play")).toBeVisible();
});

test("the timeline scrubs", async ({ app, page }) => {
  await app.run(TWO_QUEUES);
  const box = (await app.timeline.boundingBox()) ?? { x: 0, y: 0, width: 0 };
  await page.mouse.move(box.x + box.width * 0.45, box.y + 30);
  await page.mouse.down();
  await app.expectStep(5);
  await page.mouse.move(box.x + box.width + 10, box.y - 200);
  await expect(app.output).toHaveText(["sync", "then", "timer"]);
});

test("a snippet that only parses as a module just runs, and a module can be asked for", async ({ app }) => {
  await app.runToEnd("await null; console.log('resumed')");
  await expect(app.output).toHaveText(["resumed"]);
  await expect(app.button("Module")).toHaveAttribute("aria-pressed", "true");

  await app.runToEnd("console.log(typeof this)");
  await expect(app.output).toHaveText(["object"]);
  await app.button("Module").click();
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["undefined"]);
});

for (const [width, height] of [[1440, 900], [1280, 720], [700, 460], [390, 780]] as const) {
  test(`code, stack, lanes and console are in view together at ${width} by ${height}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    for (const host of ["Node", "Browser"]) {
      await app.button(host).click();
      await app.settled();
      await expect(app.code).toBeInViewport();
      await expect(page.getByRole("log", { name: "Console" })).toBeInViewport();
      await expect(app.button("Go to end")).toBeInViewport({ ratio: 0.99 });
      for (const name of ["Call stack", "Microtasks", "Tasks", "Waiting"]) {
        await expect(page.getByRole("list", { name, exact: true })).toBeInViewport({ ratio: 0.99 });
      }
    }
  });
}
