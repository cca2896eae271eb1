// The snippets of tests/runaways.json, pasted in the page. crates/cli/tests/runaways.rs runs them through the command.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";

interface Snippet {
  name: string;
  host?: "node";
  source: string | [string, number][];
  ends?: string;
  inPage?: string;
  prints?: string;
  starts?: false;
}

const { endings, snippets } = JSON.parse(readFileSync(new URL("../runaways.json", import.meta.url), "utf8")) as {
  endings: Record<string, { page: string }>;
  snippets: Snippet[];
};

/** Returns the text's length. It is put together in the page, since it can be 50 MB. */
async function paste(app: App, parts: [string, number][]) {
  await app.code.press("ControlOrMeta+a");
  return app.code.evaluate((editor, repeats) => {
    const clipboardData = new DataTransfer();
    const source = repeats.map(([text, count]) => text.repeat(count)).join("");
    clipboardData.setData("text/plain", source);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    return source.length;
  }, parts);
}

/** Returns the length of what the editor holds, of which it draws only a part. */
async function copy(app: App) {
  await app.code.press("ControlOrMeta+a");
  return app.code.evaluate((editor) => {
    const clipboardData = new DataTransfer();
    editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }));
    return clipboardData.getData("text/plain").length;
  });
}

for (const { name, host, source, ends, inPage, prints, starts = true } of snippets) {
  test(`a runaway ends well: ${name}`, async ({ app, page }) => {
    if (host) await app.button("Node").click();
    const parts: [string, number][] = typeof source === "string" ? [[source, 1]] : source;
    const length = await paste(app, [["console.log('before');\n", 1], ...parts]);
    await app.button("Go to end").click();

    const limit = ends ?? inPage;
    const outcomes = [
      ...(limit ? [app.notice.filter({ hasText: endings[limit].page })] : []),
      ...(prints ? [app.output.last().and(page.getByText(prints, { exact: true }))] : []),
    ];
    await expect(outcomes.reduce((either, outcome) => either.or(outcome))).toBeVisible();
    await app.settled();
    if (starts) {
      await app.timeline.press("Home");
      await app.forward(3);
      await expect(app.output.first()).toHaveText("before");
    }
    expect(await copy(app)).toBe(length);

    await paste(app, [["console.log('after')", 1]]);
    await app.button("Go to end").click();
    await expect(app.output).toHaveText(["after"]);
  });
}
