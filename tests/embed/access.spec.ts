// Both editions of the embed pass axe.

import { expect } from "@playwright/test";
import { audit } from "../e2e/audit.ts";
import { TRACED } from "./places.ts";
import { block, test } from "./scope.ts";

/** A site that follows the system's theme, as the embed then follows the site's. */
const themed = (head: string) => head.replace("<title>", '<meta name="color-scheme" content="light dark" /><title>');

for (const [edition, attributes, code] of [
  ["the light embed", 'trace="order.json" step="4"', ""],
  ["a read-only light embed", 'trace="order.json" step="end" readonly', ""],
  ["the full embed", 'step="4"', block(TRACED)],
  ["Node in the full embed", 'host="node" step="end" readonly', block(TRACED)],
  ["Compare in the full embed", 'host="compare" step="end"', block(TRACED)],
] as const) {
  test(`axe finds nothing in ${edition}`, async ({ page, open }) => {
    const scope = await open(`<loop-scope ${attributes}>${code}</loop-scope>`, themed);
    await expect(scope.element.getByText("start", { exact: true }).last()).toBeVisible();
    await audit(page, edition);
  });
}

test("axe finds nothing in a question or a refusal", async ({ page, open }) => {
  const scope = await open(`<loop-scope predict>${block(TRACED)}</loop-scope><loop-scope trace="missing.json"></loop-scope>`, themed);
  await expect(scope.button("Check")).toBeVisible();
  await page.locator("loop-scope").last().scrollIntoViewIfNeeded();
  await expect(page.getByRole("alert")).toBeVisible();
  await audit(page, "a question and a refusal");
});
