// Runs a case in a real browser. CHROMIUM and FIREFOX name the executables when they are not on PATH.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Browser, type CDPSession, type Page, type Point, launch } from 'puppeteer-core';
import type { Case, Runtime } from './cases.ts';
import { type Captured, listen, respond } from './site.ts';

/** The page's own global; it exists only inside `page.evaluate`. */
declare const loopscopeCaptured: Captured;

/** A page has no end, so it is watched this long, and then until it has been quiet for a while. */
const WATCH_MS = 1000;
const QUIET_MS = 260;
const GIVE_UP_MS = 15_000;
/** A run whose click came later than this says nothing about the case, and is made again. */
const CLICK_SLACK_MS = 30;
const CLICK_ATTEMPTS = 5;

const BLANK: Case = { name: 'blank', source: '', recording: { host: 'browser', module: false, html: 'warm-up' } };

export async function openBrowser(name: 'chromium' | 'firefox'): Promise<Runtime> {
  const executablePath = process.env[name.toUpperCase()] ?? onPath(name);
  let current = BLANK;
  let loads = 0;
  const site = await listen((request, response) => respond(current, request, response));
  const sink = await listen((_, response) => response.writeHead(502).end());
  const browser = await (name === 'firefox' ? launchFirefox(executablePath, sink.port) : launchChromium(executablePath));
  // In Chromium a context of its own gives the page its own window, so it is visible and gets frames.
  const page = await (name === 'firefox' ? browser : await browser.createBrowserContext()).newPage();
  const session = name === 'chromium' ? await page.createCDPSession() : undefined;

  async function run(testCase: Case) {
    current = testCase;
    if (testCase.recording.endless) return { lines: await watchEndless(browser, `http://127.0.0.1:${site.port}/`) };
    for (let attempt = 1; attempt <= CLICK_ATTEMPTS; attempt++) {
      await page.goto(`http://127.0.0.1:${site.port}/?${++loads}`, { waitUntil: 'domcontentloaded', timeout: GIVE_UP_MS });
      const punctual = await performClicks(page, session, testCase);
      const lines = await watch(page);
      if (punctual) return { lines };
    }
    throw new Error('the machine is too busy to click on time');
  }

  await run(BLANK);
  return {
    description: `${name} ${(await browser.version()).match(/\d+/)}`,
    key: name,
    run,
    async close() {
      await browser.close();
      site.close();
      sink.close();
    },
  };
}

function onPath(name: string): string {
  const found = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name)).find(fs.existsSync);
  if (!found) throw new Error(`${name} is not on PATH; set ${name.toUpperCase()} to its executable`);
  return found;
}

function launchChromium(executablePath: string): Promise<Browser> {
  return launch({
    executablePath,
    // Network inspection changes how response bodies are delivered.
    networkEnabled: false,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-first-run',
      '--disable-quic',
      '--disable-gpu',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });
}

/** Firefox's background traffic cannot be switched off, so it is sent to a local proxy that refuses it. */
function launchFirefox(executablePath: string, sinkPort: number): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': sinkPort,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': sinkPort,
      'network.trr.mode': 5,
      'network.connectivity-service.enabled': false,
    },
  });
}

/** Returns whether every click was sent on time. */
async function performClicks(page: Page, session: CDPSession | undefined, { recording }: Case): Promise<boolean> {
  if (!recording.clicks?.length) return true;
  const targets = await page.evaluate(
    (clicks) =>
      clicks.map(({ selector, at }) => {
        const box = document.querySelector(selector)?.getBoundingClientRect();
        if (!box) throw new Error(`nothing matches ${selector}`);
        const point = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
        return { point, due: loopscopeCaptured.start + at };
      }),
    recording.clicks,
  );
  const lateness = await Promise.all(
    targets.map(async ({ point, due }) => {
      await delay(Math.max(0, due - Date.now()));
      const late = Date.now() - due;
      await (session ? pressAndRelease(session, point) : page.mouse.click(point.x, point.y));
      return late;
    }),
  );
  return Math.max(...lateness) <= CLICK_SLACK_MS;
}

/** Both go out back to back, without waiting for a busy page to answer. */
function pressAndRelease(session: CDPSession, point: Point): Promise<unknown> {
  const types = ['mousePressed', 'mouseReleased'] as const;
  return Promise.all(
    types.map((type) => session.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount: 1 })),
  );
}

/** Looks at the page as seldom as it can, since each look is a task there. */
async function watch(page: Page): Promise<string[]> {
  for (let wait = QUIET_MS; ; ) {
    await delay(wait);
    const { start, last, lines, now } = await page.evaluate(() => ({ ...loopscopeCaptured, now: Date.now() }));
    wait = Math.max(last + QUIET_MS, start + WATCH_MS) - now;
    if (wait <= 0) return lines;
    if (now - start > GIVE_UP_MS) throw new Error('the page never went quiet');
  }
}

/** A frozen page answers only the debugger, and is of no use afterwards, so it gets a context of its own. */
async function watchEndless(browser: Browser, url: string): Promise<string[]> {
  const context = await browser.createBrowserContext();
  try {
    const session = await (await context.newPage()).createCDPSession();
    await session.send('Debugger.enable');
    await session.send('Page.navigate', { url });
    await delay(WATCH_MS);
    // A pause takes effect at the next statement, so it never does on a page that has finished.
    const paused = new Promise<string>((resolve) => session.once('Debugger.paused', (at) => resolve(at.callFrames[0].callFrameId)));
    await session.send('Debugger.pause');
    const callFrameId = await Promise.race([paused, delay(GIVE_UP_MS, undefined, { ref: false })]);
    if (!callFrameId) throw new Error('it is marked endless, but it ended');
    const expression = 'loopscopeCaptured.lines';
    return (await session.send('Debugger.evaluateOnCallFrame', { callFrameId, expression, returnByValue: true })).result.value;
  } finally {
    await context.close();
  }
}
