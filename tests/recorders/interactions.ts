// Records how long a click takes in Chromium on each page of tests/interactions, by its own Event Timing.
import fs from 'node:fs';
import path from 'node:path';
import { openReference } from './runtimes.ts';

const FOLDER = path.join(import.meta.dirname, '../interactions');
const RUNS = 11;
const scenario = { html: '<button id="go">Go</button>', clicks: [{ selector: '#go', at: 400 }] };

/** Chromium reports nothing under 16 ms but the first input, so that is observed too. */
const OBSERVER = `
for (const type of ['event', 'first-input']) {
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) if (entry.interactionId) console.log(entry.duration);
  }).observe({ type, durationThreshold: 16 });
}`;

const runtime = await openReference('browser');
try {
  const pages: Record<string, number[]> = {};
  for (const name of fs.readdirSync(FOLDER).filter((file) => file.endsWith('.js'))) {
    const source = fs.readFileSync(path.join(FOLDER, name), 'utf8') + OBSERVER;
    const durations: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const { lines } = await runtime.run({ name, source, recording: { host: 'browser', module: false, ...scenario } });
      if (lines.length === 0) throw new Error(`${name}: Chromium reported no interaction`);
      durations.push(Math.max(...lines.map(Number)));
    }
    pages[name] = durations.toSorted((a, b) => a - b);
    console.log(name, pages[name].join(' '));
  }
  const figures = { recorded: runtime.description, scenario, pages };
  fs.writeFileSync(path.join(FOLDER, 'chromium.json'), `${JSON.stringify(figures, null, 2)}\n`);
} finally {
  await runtime.close();
}
