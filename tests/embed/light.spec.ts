// <loop-scope trace>: what it weighs, what it reads, and how it hands over to the editor.

import { globSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { PACKAGE, ROOT, SERVED, TRACED } from "./places.ts";
import { block, test } from "./scope.ts";

const LIGHT = `<loop-scope trace="order.json">${block("// The code block.")}</loop-scope>`;
const MAX_SCRIPT_BYTES = 5_000;
const MAX_EMBED_BYTES = 180_000;

test("the script is at most 5 kB and a pre-traced embed at most 180 kB, gzipped", async ({ page, open }) => {
  const files: string[] = [];
  page.on("request", (it) => /\.(js|json|wasm|ftl)$/.test(it.url()) && files.push(new URL(it.url()).pathname));
  await open(`<div hidden>${LIGHT}</div>`);
  await page.waitForLoadState("networkidle");
  const weigh = () => files.splice(0).reduce((sum, file) => sum + gzipSync(readFileSync(join(SERVED, file))).length, 0);
  const script = weigh();

  const scope = await open(LIGHT);
  await scope.expectToPrint(["start", "promise", "timer"]);
  const embed = weigh();
  console.log(`element.js: ${script} bytes; a pre-traced embed: ${embed} bytes`);
  expect(page.workers()).toEqual([]);
  expect(script).toBeGreaterThan(0);
  expect(script).toBeLessThanOrEqual(MAX_SCRIPT_BYTES);
  expect(embed).toBeLessThanOrEqual(MAX_EMBED_BYTES);
});

test("no keystroke is lost while the editor and the engine load", async ({ page, open }) => {
  const { promise: allowed, resolve: allow } = Promise.withResolvers();
  await page.route("**/loopscope-app_bg.wasm", (route) => allowed.then(() => route.continue()));
  const scope = await open(LIGHT);
  await scope.code.press("ControlOrMeta+End");
  await page.keyboard.type("\nconsole.log('befo");
  allow(undefined);
  await page.keyboard.type("re and du", { delay: 60 });
  await expect(scope.element.locator(".cm-content")).toBeFocused();
  await page.keyboard.type("ring')");
  expect(await scope.source()).toBe(`${TRACED}\nconsole.log('before and during')`);
  await scope.expectToPrint(["start", "before and during", "promise", "timer"]);
});

test("what was typed stays if the editor cannot be loaded, and the next key tries again", async ({ page, open }) => {
  await page.route("**/loopscope-app_bg.wasm", (route) => route.abort(), { times: 1 });
  const scope = await open(LIGHT);
  await scope.code.fill("console.log('kept')");
  await expect(scope.refusal).toBeVisible();
  await scope.code.press(";");
  await expect(scope.element.locator(".cm-content")).toHaveText("console.log('kept');");
  await scope.expectToPrint(["kept"]);
});

test("More keeps the step, and another host runs the same code", async ({ page, open }) => {
  let scope = await open(LIGHT);
  await scope.button("Step forward").click({ clickCount: 3 });
  await scope.button("More…").click();
  await expect(scope.element.locator(".cm-content")).toContainText("'start'");
  await expect(scope.timeline).toHaveAttribute("aria-valuenow", "3");

  scope = await open(LIGHT);
  await scope.button("Node").click();
  await expect(page.getByText("Loop phases")).toBeVisible();
  await scope.expectToPrint(["start", "promise", "timer"]);
});

const damages: Record<string, [(json: string) => string, string]> = {
  newer: [(json) => json.replace('"version":1', '"version":99'), "A newer Loopscope wrote bad.json, in format 99"],
  "cut short": [(json) => json.slice(0, -20), "The trace bad.json is damaged"],
  "of something else": [() => "null", "it lacks a version"],
  "with an unknown event": [(json) => json.replace('"added"', '"invented"'), 'expected Event but found {"invented"'],
  "with a field missing": [(json) => json.replace('"card"', '"other"'), "a field is missing"],
  "that contradicts itself": [(json) => json.replace(/"finished":\{"job":\d+/, '"finished":{"job":77'), "job 77 finished"],
  "with no ending": [(json) => json.replace(/,\{"at":\d+,"event":\{"ended".*/, "]}"), "it has no ending"],
};
for (const [name, [damage, cause]] of Object.entries(damages)) {
  test(`a trace file ${name} is refused, and the code block stays`, async ({ page, open }) => {
    const body = damage(readFileSync(join(SERVED, "plain/order.json"), "utf8"));
    await page.route("**/bad.json", (route) => route.fulfill({ body }));
    const scope = await open(LIGHT.replace("order", "bad") + LIGHT);
    await expect(scope.refusal).toContainText(cause);
    await expect(scope.element.locator("pre")).toBeVisible();
    await expect(page.getByRole("slider", { name: "Timeline" })).toHaveCount(1);
  });
}

test("the first format still plays", async ({ page, open }) => {
  await page.route("**/old.json", (route) => route.fulfill({ path: join(ROOT, "tests/formats/trace-1.json") }));
  const scope = await open('<loop-scope trace="old.json" step="end"></loop-scope>');
  await expect(scope.output.first()).toBeVisible();
});

test("it reads and words the traces of a case from every topic", async ({ open }) => {
  test.slow();
  const { run } = await import(join(PACKAGE, "index.js"));
  const cases = globSync("tests/cases/{browser,node}/*/*.json", { cwd: ROOT }).toSorted();
  const scope = await open("<loop-scope hidden></loop-scope>");
  for (const [index, file] of [...new Map(cases.map((it) => [dirname(it), it])).values()].entries()) {
    const { module, html, clicks, responses, files } = JSON.parse(readFileSync(join(ROOT, file), "utf8"));
    const options = { host: file.split("/")[2], module, scenario: { html, clicks, responses, files } };
    const { trace } = await run(readFileSync(join(ROOT, file.replace(/on$/, "")), "utf8"), options);
    writeFileSync(join(SERVED, `plain/case-${index}.json`), JSON.stringify(trace));

    const seen = await scope.element.evaluate(async (it: HTMLElementTagNameMap["loop-scope"], address) => {
      it.setAttribute("trace", address);
      await it.load();
      const last = Number(it.shadowRoot?.querySelector("[role=slider]")?.ariaValueMax);
      const texts = [];
      for (let step = 0; step <= last; step += Math.ceil(last / 60) || 1) {
        await new Promise((drawn) => setTimeout(drawn, 0, (it.step = step)));
        texts.push(it.shadowRoot?.querySelector(".ls")?.textContent);
      }
      return texts;
    }, `case-${index}.json`);
    expect(seen.length, file).toBeGreaterThan(1);
    // As Fluent shows a missing argument, and language.ts a missing message.
    expect(seen.join(), file).not.toMatch(/\{\$|no such message/);
  }
});
