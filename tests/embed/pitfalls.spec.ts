// What goes wrong with embeds in other people's pages.

import { expect } from "@playwright/test";
import { APP } from "./places.ts";
import { block, Scope, test } from "./scope.ts";

const HELLO = block("console.log('hello')");
const fromApp = (workers: string) => (head: string) =>
  head.replace("vendor/loopscope", APP).replaceAll("'self'", `'self' ${APP}`).replace("default-src", `worker-src ${workers}; default-src`);

test("Tab leaves the editor, and the embed", async ({ page, open }) => {
  const scope = await open(`<loop-scope>${HELLO}</loop-scope><input aria-label="After">`);
  await scope.code.press("Tab");
  await expect(scope.code).not.toBeFocused();
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(page.getByLabel("After")).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0] });
  expect(await scope.source()).toBe("console.log('hello')");
});

test("highlighters' lines, numbers and buttons are read as the code they show", async ({ page, open }) => {
  const blocks = {
    divs: `<pre><code><div>a(</div>\n<div></div>\n<div>&nbsp;&nbsp;<span class="token number">1</span>)</div></code></pre>`,
    breaks: `<pre>a(<br><br>  1)<button>Copy</button></pre>`,
    docusaurus: `<pre><code><span class="token-line"><span class="codeLineNumber_x"></span>a(<br></span><span class="token-line"><span>\n</span><br></span><span class="token-line">  1)<br></span></code></pre>`,
    shiki: `<button>Copy</button><span class="lang">js</span><pre><code><span class="line">a(</span>\n<span class="line"></span>\n<span class="line">  1)</span></code></pre><div>1<br>2</div>`,
    pygmentsTable: `<table><tr><td class="linenos"><pre>1\n2\n3</pre></td><td><pre><span></span><code>a(\n\n  1)\n</code></pre></td></tr></table>`,
    pygmentsInline: `<pre><span class="linenos">1</span>a(\n<span class="linenos">2</span>\n<span class="linenos">3</span>  1)\n</pre>`,
    chroma: `<pre><code><span class="line"><span class="ln">1</span>a(\n</span><span class="line"><span class="ln">2</span>\n</span><span class="line"><span class="ln">3</span>  1)\n</span></code></pre>`,
    prism: `<pre class="line-numbers"><code>a(\n\n  1)<span aria-hidden="true" class="line-numbers-rows"><span></span></span></code></pre>`,
    highlightJs: `<pre><code><table class="hljs-ln"><tr><td class="hljs-ln-numbers">1</td><td>a(</td></tr><tr><td></td></tr><tr><td>  1)</td></tr></table></code></pre>`,
  };
  await open(Object.entries(blocks).map(([id, html]) => `<loop-scope id="${id}" hidden>${html}</loop-scope>`).join(""));
  const read = await page.evaluate(() => [...document.querySelectorAll("loop-scope")].map((it) => [it.id, it.source]));
  expect(read).toEqual(Object.keys(blocks).map((id) => [id, "a(\n\n  1)"]));
});

test("one in a hidden tab loads nothing until the tab opens", async ({ page, open }) => {
  const binaries: string[] = [];
  page.on("request", (it) => it.url().endsWith(".wasm") && binaries.push(it.url()));
  const scope = await open(`<div hidden id="tab"><loop-scope>${HELLO}</loop-scope></div>`);
  await page.waitForLoadState("networkidle");
  expect(binaries).toEqual([]);
  await page.locator("#tab").evaluate((tab) => tab.removeAttribute("hidden"));
  await scope.expectToPrint(["hello"]);
  expect(await scope.element.boundingBox()).toMatchObject({ width: 700, height: 500 });
});

test("it keeps the reader's edits when moved or put back, and follows new code", async ({ open }) => {
  const scope = await open(`<loop-scope>${HELLO}</loop-scope>`);
  await scope.code.fill("console.log('mine')");
  await scope.expectToPrint(["mine"]);
  await scope.element.evaluate(async (it) => {
    document.body.prepend(it);
    it.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(it);
  });
  await expect(scope.output).toHaveText(["mine"]);
  await scope.element.locator("pre code").evaluate((code) => (code.textContent = "console.log('next page')"));
  await expect(scope.code).toHaveText("console.log('next page')");
  await scope.expectToPrint(["next page"]);
});

test("twenty load as they come near, share one engine and worker, and keep their own state", async ({ page, open }) => {
  const engines: string[] = [];
  page.on("request", (it) => it.url().includes("engine_bg") && engines.push(it.url()));
  const numbers = Array.from({ length: 20 }, (_, index) => index);
  const first = await open(numbers.map((it) => `<loop-scope>${block(`console.log(${it})`)}</loop-scope><p class="gap"></p>`).join(""));
  await first.expectToPrint(["0"]);
  await expect(page.locator(".ls")).toHaveCount(1);
  for (const number of numbers.slice(1)) {
    const scope = new Scope(page, number);
    await scope.element.scrollIntoViewIfNeeded();
    await expect(scope.timeline).toHaveAttribute("aria-valuenow", "0");
    await scope.expectToPrint([String(number)]);
  }
  await expect(first.output).toHaveText(["0"]);
  expect([engines.length, page.workers().length]).toEqual([1, 1]);
});

test("a runaway that no hook can stop does not hold up the next one", async ({ page, open }) => {
  const stuck = await open(`<loop-scope>${block("/(a+)+$/.test('a'.repeat(64) + '!')")}</loop-scope><loop-scope>${HELLO}</loop-scope>`);
  await new Scope(page, 1).expectToPrint(["hello"]);
  await expect(stuck.element.locator(".app")).toHaveAttribute("aria-busy", "true");
});

test("playing never scrolls the page", async ({ page, open }) => {
  const scope = await open(`<loop-scope>${block(`${"\n".repeat(60)}console.log('far')`)}</loop-scope><p class="gap"></p>`);
  await expect(scope.element.locator(".app")).toHaveAttribute("aria-busy", "false");
  await page.evaluate(() => scrollTo(0, 1500));
  await scope.element.evaluate((it: HTMLElementTagNameMap["loop-scope"]) => it.play());
  await expect(scope.output).toHaveText(["far"]);
  expect(await page.evaluate(() => scrollY)).toBe(1500);
});

test("it follows the site's colours unless told otherwise, and takes CSS variables", async ({ page, open }) => {
  const scope = await open(`<loop-scope>${HELLO}</loop-scope><loop-scope class="branded" theme="light">${HELLO}</loop-scope>`);
  const branded = new Scope(page, 1);
  await expect(scope.box).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => document.body.classList.add("night"));
  await expect(scope.box).toHaveCSS("color-scheme", "dark");
  await expect(branded.box).toHaveCSS("color-scheme", "light");
  await expect(branded.box).toHaveCSS("height", "440px");
  await expect(branded.element.locator(".dock")).toHaveCSS("background-color", "rgb(255, 250, 240)");
});

test("from another origin it runs where workers may be blobs", async ({ open }) => {
  const scope = await open(`<loop-scope>${HELLO}</loop-scope>`, fromApp(`blob: ${APP}`));
  await scope.expectToPrint(["hello"]);
});

test("from another origin it says so where they may not", async ({ open, faults }) => {
  const scope = await open(`<loop-scope>${HELLO}</loop-scope>`, fromApp("'self'"));
  await expect(scope.element.getByRole("status")).toContainText("worker-src blob:");
  expect(faults.splice(0).join()).toContain("worker-src");
});

test("without WebAssembly the code block stays", async ({ page, open }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  const scope = await open(`<loop-scope>${HELLO}</loop-scope>`);
  await expect(scope.refusal).toContainText("WebAssembly");
  await expect(scope.element.locator("pre")).toBeVisible();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the code block stays", async ({ page }) => {
    await page.goto("/plain/");
    await expect(page.getByText("process.nextTick")).toBeVisible();
  });
});
