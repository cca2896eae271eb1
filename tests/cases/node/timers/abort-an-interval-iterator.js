// A sleep with a signal settles several microtasks later than one without, and aborting ends an interval's loop.
import { setImmediate as yieldToLoop, setInterval as every } from 'node:timers/promises';
const controller = new AbortController(), { signal } = controller;
const sleeping = yieldToLoop(null, { signal });
let hops = 0, beats = 0;
const cancelled = new AbortController();
yieldToLoop(null, { signal: cancelled.signal }).catch(() => console.log('rejected after', hops, 'microtasks'));
cancelled.abort();
while (hops < 12) { await null; hops++; }
await sleeping;
try {
  for await (const value of every(30, 'beat', { signal })) {
    console.log(value);
    if (++beats === 2) setImmediate(() => controller.abort());
  }
} catch (error) { console.log(error.name); }
