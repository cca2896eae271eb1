// The predict attribute.

import { expect } from "@playwright/test";
import { block, test } from "./scope.ts";

const ORDER = block("Promise.resolve().then(() => console.log('promise'));\nprocess.nextTick(() => console.log('tick'));");

for (const [what, markup, order] of [
  ["code", `<loop-scope predict readonly host="node" panels="code console timeline">${ORDER}</loop-scope>`, ["tick", "promise"]],
  ["a trace", '<loop-scope predict trace="order.json"></loop-scope>', ["start", "promise", "timer"]],
] as const) {
  test(`predict hides the run of ${what} until its order is given`, async ({ open }) => {
    const scope = await open(markup);
    const lines = scope.element.getByRole("list", { name: "Lines to put in order" }).getByRole("button");
    for (const text of order) await lines.filter({ hasText: text }).click();
    await expect(scope.timeline).toHaveCount(0);
    await scope.button("Check").click();
    await expect(scope.element.getByText("That is the order")).toBeVisible();
    await scope.expectToPrint([...order]);
  });
}
