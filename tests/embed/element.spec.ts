// The element's attributes and API, and the iframe.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { APP, ROOT } from "./places.ts";
import { block, Scope, test } from "./scope.ts";

type LoopScope = HTMLElementTagNameMap["loop-scope"];

const ORDER = block("Promise.resolve().then(() => console.log('promise'));\nprocess.nextTick(() => console.log('tick'));");
const HELLO = block("console.log('hello')");

test("host, module and step choose the run and where it opens", async ({ open }) => {
  const scope = await open(`<loop-scope host="node" module step="end">${ORDER}</loop-scope>`);
  await expect(scope.output).toHaveText(["promise", "tick"]);
  await scope.element.evaluate((it) => it.removeAttribute("module"));
  await expect(scope.output).toHaveText(["tick", "promise"]);
});

test("compare shows both hosts", async ({ open }) => {
  const scope = await open(`<loop-scope host="compare">${HELLO}</loop-scope>`);
  await expect(scope.button("Compare")).toHaveAttribute("aria-pressed", "true");
  await scope.button("Go to end").click();
  await expect(scope.element.locator(".out")).toContainText(/hello.*hello/);
});

test("a scenario is JSON or the address of a file", async ({ page, open }) => {
  const code = block("fetch('/a').then((it) => it.text()).then(console.log)");
  await page.route("**/world.json", (route) => route.fulfill({ json: { responses: [{ url: "/a", body: "from a file" }] } }));
  const scope = await open(
    `<loop-scope scenario='{"responses":[{"url":"/a","body":"inline"}]}'>${code}</loop-scope>
     <loop-scope scenario="world.json">${code}</loop-scope>`,
  );
  await scope.expectToPrint(["inline"]);
  await new Scope(page, 1).expectToPrint(["from a file"]);
});

test("autoplay waits until the embed is in view", async ({ open }) => {
  const scope = await open(`<p class="gap"></p><loop-scope autoplay>${HELLO}</loop-scope>`);
  await scope.element.evaluate((it: LoopScope) => it.load());
  await expect(scope.timeline).not.toHaveAttribute("aria-valuemax", "0");
  await expect(scope.timeline).toHaveAttribute("aria-valuenow", "0");
  await expect(scope.button("Play")).toBeVisible();
  await scope.element.scrollIntoViewIfNeeded();
  await expect(scope.output).toHaveText(["hello"]);
});

test("readonly keeps the code, and panels leaves parts out", async ({ page, open }) => {
  const scope = await open(`<loop-scope readonly panels="code console">${HELLO}</loop-scope>`);
  await scope.code.click();
  await page.keyboard.type("x");
  await scope.expectToPrint(["hello"]);
  await expect(scope.code).toHaveText("console.log('hello')");
  await expect(scope.element.getByRole("list", { name: "Call stack" })).toBeHidden();
  await expect(scope.timeline).toBeHidden();
});

for (const [attribute, cause] of [
  ['host="deno"', 'host cannot be "deno"'],
  ['panels="heap"', 'panels cannot be "heap"'],
  ['scenario="{"', "not JSON"],
  [`scenario='{"click":[]}'`, "unknown field `click`"],
  ['scenario="missing.json"', "missing.json could not be loaded (status 404)"],
  ['link="share=9.abc"', "newer Loopscope"],
] as const) {
  test(`${attribute} is refused, and the code block stays`, async ({ open }) => {
    const scope = await open(`<loop-scope ${attribute}>${HELLO}</loop-scope>`);
    await expect(scope.refusal).toContainText(cause);
    await expect(scope.element.locator("pre")).toBeVisible();
  });
}

test("the API loads, seeks and replaces the code, and events tell of it", async ({ page, open }) => {
  const scope = await open(`<p class="gap"></p><loop-scope>${HELLO}</loop-scope>`);
  const heard: string[] = [];
  await page.exposeFunction("hear", (event: string) => heard.push(event));
  await scope.element.evaluate(async (it: LoopScope) => {
    for (const type of ["loopscope-ready", "loopscope-step", "loopscope-edit"] as const) {
      document.addEventListener(type, ({ detail }) => Reflect.get(window, "hear")(`${type} ${JSON.stringify(detail)}`));
    }
    await it.load();
    it.step = 1;
  });
  await expect.poll(() => heard).toEqual(["loopscope-ready null", 'loopscope-step {"step":1}']);
  await scope.code.fill("1");
  await expect.poll(() => heard).toContain('loopscope-edit {"source":"1"}');
  await scope.element.evaluate((it: LoopScope) => {
    it.source = "console.log('set')";
    return it.play();
  });
  await expect(scope.output).toHaveText(["set"]);
});

test("Open takes the reader's edits to the app", async ({ page, open }) => {
  const scope = await open(`<loop-scope app="${APP}/">${HELLO}</loop-scope>`);
  await scope.code.fill("console.log('mine')");
  const [app] = await Promise.all([page.context().waitForEvent("page"), scope.element.getByRole("link", { name: "Open" }).click()]);
  await expect(app.getByRole("textbox", { name: "Code" })).toHaveText("console.log('mine')");
});

test("an iframe opens a share link, and sizes itself to its width", async ({ page, open }) => {
  const link = readFileSync(join(ROOT, "tests/formats/link-1.txt"), "utf8").trim().replace(/.*#/, "");
  await open(`<iframe src="${APP}/embed.html?theme=dark#${link}" width="100%" height="100" frameborder="0"></iframe>`, (head) =>
    head.replace("default-src", `frame-src ${APP}; default-src`),
  );
  const scope = new Scope(page.frameLocator("iframe"));
  await expect(page.locator("iframe")).toHaveCSS("height", "500px");
  await expect(scope.box).toHaveCSS("color-scheme", "dark");
  await expect(scope.timeline.first()).not.toHaveAttribute("aria-valuemax", "0");
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.locator("iframe")).toHaveCSS("height", "830px");
});
