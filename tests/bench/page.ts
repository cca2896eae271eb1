// The page and the embed in Chromium. By the page's clock, since that is what a user feels.

import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { App } from "../e2e/app.ts";
import { listen } from "../recorders/site.ts";
import { FIFTEEN_LINES, GROWING } from "./inputs.ts";
import { figure, median, percentile, report, SITE } from "./measure.ts";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const EMBEDDING = `<!doctype html><script type="module" src="element.js"></script>
<loop-scope><pre><code>${FIFTEEN_LINES.replaceAll(">", "&gt;")}</code></pre></loop-scope>`;
/** As in crates/app/src/attempt.rs. */
const DEBOUNCE_MILLIS = 220;
const FRAME_MILLIS = 1000 / 60;

export async function page(): Promise<void> {
  const served: Buffer[] = [];
  const server = await listen(({ url = "/" }, response) => {
    const file = url === "/" ? "/index.html" : url;
    if (file === "/favicon.ico") return response.writeHead(404).end();
    served.push(file === "/embedding.html" ? Buffer.from(EMBEDDING) : readFileSync(join(SITE, file)));
    return response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(served.at(-1));
  });
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const open = async (path: string) => {
    const tab = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    await tab.goto(`http://127.0.0.1:${server.port}${path}`);
    await tab.locator("[role=slider]:not([aria-valuemax='0'])").waitFor();
    const millis = await tab.evaluate(() => performance.now());
    const kilobytes = served.splice(0).reduce((sum, bytes) => sum + gzipSync(bytes).length / 1000, 0);
    return { tab, kilobytes, result: `${figure(kilobytes, " kB")} gzipped, ${figure(millis, " ms")} from a local server` };
  };
  try {
    const first = await open("/");
    report("First visit, until the first lesson can be stepped", first.result, { text: "200 kB", isMet: first.kilobytes <= 200 });
    await typing(new App(first.tab));
    await seeking(new App(first.tab));
    await crowds(new App(first.tab));
    report("An embed with no trace file, until it can be stepped", (await open("/embedding.html")).result);
  } finally {
    await browser.close();
    server.close();
  }
}

async function typing(app: App): Promise<void> {
  await app.run(`${FIFTEEN_LINES}\n//`);
  const waits: number[] = [];
  for (let key = 0; key < 40; key++) {
    const watch = await app.page.evaluateHandle(() => {
      const main = document.querySelector("main")!;
      let pressed = 0;
      addEventListener("keydown", () => (pressed = performance.now()), { once: true, capture: true });
      const { promise, resolve } = Promise.withResolvers<number>();
      new MutationObserver(() => main.ariaBusy === "false" && resolve(performance.now() - pressed)).observe(main, { attributeFilter: ["aria-busy"] });
      return { promise };
    });
    await app.page.keyboard.press("x");
    waits.push((await watch.evaluate(({ promise }) => promise)) - DEBOUNCE_MILLIS);
  }
  const p95 = percentile(waits, 0.95);
  report("Keystroke to new lanes after the debounce, p95", figure(p95, " ms"), { text: "one frame", isMet: p95 <= FRAME_MILLIS });
}

/** The time of each of a hundred seeks across the run, with the layout that it causes. */
function scrub(tab: Page): Promise<number[]> {
  return tab.evaluate(async () => {
    const last = Number(document.querySelector("[role=slider]")!.ariaValueMax);
    const times = [];
    for (let seek = 1; seek <= 100; seek++) {
      const start = performance.now();
      dispatchEvent(new CustomEvent("loopscope-command", { detail: Math.floor((((seek * 37) % 100) / 100) * last) }));
      await new Promise((resolve) => void scheduler.postTask(resolve, { priority: "user-blocking" }));
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
      await new Promise(requestAnimationFrame);
    }
    return times;
  });
}

async function seeking(app: App): Promise<void> {
  const seek = async (count: number) => {
    // Other repetition is folded, so only output makes a trace long.
    await app.run(GROWING["log lines"]![0](count));
    return { steps: Number(await app.timeline.getAttribute("aria-valuemax")), millis: median(await scrub(app.page)) };
  };
  const [short, long] = [await seek(2000), await seek(100_000)];
  const result = `${figure(long.millis, " ms")} in ${figure(long.steps)} steps, ${figure(short.millis, " ms")} in ${figure(short.steps)}`;
  report("One seek", result, { text: "twice, in 200,000 steps", isMet: long.steps >= 200_000 && long.millis <= 2 * short.millis });
}

async function crowds(app: App): Promise<void> {
  for (const kind of ["timers", "log lines"]) {
    await app.run(GROWING[kind]![0](10_000));
    const longest = Math.max(...(await scrub(app.page)));
    report(`Longest seek while scrubbing, with 10,000 ${kind}`, figure(longest, " ms"), { text: "50 ms", isMet: longest <= 50 });
  }
}
