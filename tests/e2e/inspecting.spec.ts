import { expect } from "@playwright/test";
import { test } from "./app.ts";

const middle = (box: { y: number; height: number } | null) => box!.y + box!.height / 2;

test("two names are seen to share an object, and a change is marked", async ({ app }) => {
  await app.run("const a = { n: 1 }, b = a;\nconsole.log('first');\nb.n = 2;\nconsole.log('second');\nlet late = '<b>';");
  await app.button("Variables").click();
  await app.stepUntil("first");
  await expect(app.cards("top-level code")).toHaveText([/^a Object #1/, /^b Object #1/, /^late not initialised/]);
  await expect(app.page.locator(".arrows path")).toHaveCount(2);
  await app.forward(1);
  await expect(app.cards("Object #1")).toHaveText(["n 2 changed"]);
  await expect(app.cards("top-level code").first()).toHaveText("a Object #1");
  await app.button("Step back").click();
  await expect(app.cards("Object #1")).toHaveText(["n 1"]);
  await app.button("Go to end").click();
  await expect(app.cards("top-level code").last()).toHaveText("late '<b>'");
});

test("each arrow runs from its variable to its object", async ({ app }) => {
  await app.runToEnd("const n = 0, list = [1, 2, 3], other = { n }, again = list;");
  await app.button("Variables").click();
  const from = middle(await app.cards("top-level code").last().boundingBox());
  const to = middle(await app.page.locator(".heap header").first().boundingBox());
  const ends = await app.page.locator(".arrows path").last().evaluate((path: SVGPathElement) =>
    [0, path.getTotalLength()].map((along) => path.getPointAtLength(along).matrixTransform(path.getScreenCTM()!).y),
  );
  expect(Math.abs(ends[0]! - from)).toBeLessThan(1);
  // The stroke ends on a barb.
  expect(Math.abs(ends[1]! - to)).toBeLessThan(5);
});

test("a closure's variables are shown with its frame", async ({ app }) => {
  await app.run("function make(count) { return function next() { console.log('is', ++count); }; }\nmake(41)();");
  await app.button("Variables").click();
  await app.stepUntil("is 42");
  await expect(app.cards("next()")).toHaveText(["closure of make()", "count 42 changed"]);
});

test("promises show their state, their waiters and what is suspended", async ({ app }) => {
  await app.run(
    "const gate = new Promise(open => setTimeout(open, 9, 7));\nasync function wait() {\n  await gate;\n}\nwait();\nconsole.log('set');",
  );
  await app.button("Promises").click();
  await app.stepUntil("set is logged");
  await expect(app.cards("Suspended")).toHaveText(["wait() suspended at L3 Awaits gate"]);
  await expect(app.page.locator(".promise")).toHaveText([/^gate .*L1 pending/, /^wait\(\) L5 pending/]);
  await expect(app.cards("Waiting on it")).toHaveText([/await.*wait\(\).*L3/]);
  await app.button("Go to end").click();
  await expect(app.page.locator(".promise")).toHaveText([/^gate .*fulfilled 7/, /fulfilled undefined/]);
  await expect(app.cards("Suspended")).toHaveCount(0);
});

test("any step of a long run can be inspected, and an edit is followed", async ({ app }) => {
  await app.button("Variables").click();
  await app.runToEnd("let turn = 0;\nwhile (turn < 400) console.log(++turn);");
  await expect(app.cards("top-level code")).toHaveText(["turn 400"]);
  await app.timeline.focus();
  for (let step = 0; step < 130; step++) await app.page.keyboard.press("ArrowLeft");
  const turn = /(\d+) is logged/.exec((await app.caption.textContent())!)![1];
  await expect(app.cards("top-level code")).toHaveText([`turn ${turn} changed`]);
  await app.runToEnd("const other = true;");
  await expect(app.cards("top-level code")).toHaveText([/^other true/]);
});

test("the engine is asked to inspect only once one of the tabs is open", async ({ app, page }) => {
  await page.evaluate(() => {
    const calls: string[] = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order: string[]) {
      calls.push(order[1]!);
      post.call(this, order);
    };
    Object.assign(window, { calls });
  });
  const inspections = () =>
    page.evaluate(() => (Reflect.get(window, "calls") as string[]).filter((name) => name === "inspect").length);
  await app.runToEnd("const p = Promise.resolve(1);");
  expect(await inspections()).toBe(0);
  await app.button("Variables").click();
  await expect(app.cards("top-level code")).toHaveCount(1);
  await app.button("Promises").click();
  await app.button("Step back").click();
  await expect(page.locator(".promise")).toHaveCount(1);
  expect(await inspections()).toBe(1);
});
