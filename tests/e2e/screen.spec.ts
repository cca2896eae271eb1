import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";

const BLOCK = "const end = performance.now() + 120; while (performance.now() < end);";

async function load(app: App, html: string, source: string) {
  await app.run(source);
  await app.button("Page").click();
  await app.page.getByLabel("HTML").fill(html);
  await app.settled();
  await app.button("Go to end").click();
  return app.page.getByRole("region", { name: "Screen" });
}

/** What `read` gives over the rest of the run, without repeats. */
async function watch(app: App, read: () => Promise<string>) {
  const seen = [await read()];
  const last = await app.timeline.getAttribute("aria-valuemax");
  while ((await app.timeline.getAttribute("aria-valuenow")) !== last) {
    await app.forward(1);
    const now = await read();
    if (now !== seen.at(-1)) seen.push(now);
  }
  return seen;
}

for (const [name, pause, expected] of [
  ["a handler that blocks never paints its first text", "", ["Go/Go", "Go/Working", "Go/Done", "Done/Done"]],
  ["a handler that yields does", "await scheduler.yield();", ["Go/Go", "Go/Working", "Working/Working", "Working/Done", "Done/Done"]],
] as const) {
  test(name, async ({ app, page }) => {
    const source = `go.onclick = async () => { go.textContent = 'Working'; ${pause} ${BLOCK} go.textContent = 'Done'; };`;
    const screen = await load(app, '<button id="go">Go</button>', source);
    await screen.getByRole("button", { name: "Go" }).click();
    await expect(page.getByLabel("At (ms)")).toBeVisible();
    await app.settled();
    const written = page.getByRole("region", { name: "DOM" }).locator("b");
    const paintedAndWritten = async () => {
      const painted = await screen.innerText();
      return `${painted}/${(await written.allInnerTexts())[0] ?? painted}`;
    };
    expect(await watch(app, paintedAndWritten)).toEqual(expected);
  });
}

test("an animation moves, frame by frame", async ({ app }) => {
  const source = "let x = 0; (function step() { box.style.marginLeft = `${x += 20}px`; if (x < 60) requestAnimationFrame(step); })();";
  const screen = await load(app, '<div id="box">box</div>', source);
  await app.button("Restart").click();
  const margin = () => screen.getByText("box").evaluateAll((boxes) => boxes.map((box) => box.style.marginLeft).join());
  expect(await watch(app, margin)).toEqual(["", "40px", "60px"]);
});

test("markup in a log line or in the page runs no script and sends no request", async ({ app, page }) => {
  const requests: string[] = [];
  page.on("request", (request) => request.url().includes("planted") && requests.push(request.url()));
  const markup = [
    '<img src="/planted.png" onerror="top.planted = 1"><script>top.planted = 1</script>',
    '<iframe src="/planted.html"></iframe><link rel="stylesheet" href="/planted.css"><input type="image" src="/planted.gif">',
    "<style>p { background: url(/planted-rule.png) }</style>",
    '<p style="--a: url(/planted-var.png); border-image: var(--a); color: red" onclick="top.planted = 1">shown</p>',
    '<a href="/planted-link">link</a>',
  ].join("");
  const screen = await load(app, markup, `console.log(${JSON.stringify(markup)})`);
  await expect(app.output).toHaveText([markup]);
  await expect(screen.getByText("shown")).toHaveCSS("color", "rgb(255, 0, 0)");
  await screen.getByText("shown").click();
  await screen.getByText("link").click();
  await app.settled();
  expect(await page.evaluate(() => "planted" in window)).toBe(false);
  expect(requests).toEqual([]);
});

test("the screen is within reach on a phone", async ({ app, page }) => {
  const screen = await load(app, "<p>Hello</p>", "document.querySelector('p').append(' there')");
  await page.setViewportSize({ width: 390, height: 844 });
  await app.button("Enlarge the screen").click();
  await expect(screen.getByText("Hello there")).toBeInViewport();
});
