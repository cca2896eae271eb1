import { expect } from "@playwright/test";
import { test } from "./app.ts";

test("a task that blocks an animation drops frames, and Metrics names its line", async ({ app }) => {
  await app.run(`function block(ms) { const end = performance.now() + ms; while (performance.now() < end); }
requestAnimationFrame(function draw(time) { if (time < 200) requestAnimationFrame(draw); });
setTimeout(() => block(120), 40);`);
  await expect(app.timeline).toContainText("6 frames dropped");

  await app.button("Metrics").click();
  await expect(app.cards("Long animation frames")).toHaveText([/^Line 3 calls block\(\), whose line 1 took 12\d ms/]);
});
