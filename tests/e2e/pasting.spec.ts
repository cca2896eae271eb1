import { expect } from "@playwright/test";
import { type App, test } from "./app.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

/** Replaces the code through the real clipboard, and waits for what the page makes of it. */
async function paste(app: App, text: string, notice: string) {
  await app.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await app.code.press("ControlOrMeta+a");
  await app.code.press("ControlOrMeta+v");
  await expect(app.notice).toContainText(notice);
  await app.settled();
}

async function expectOutput(app: App, lines: string[]) {
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(lines);
}

const TWO_FILES = `// main.js
const worker = new Worker("worker.js");
worker.onmessage = (event) => console.log("got " + event.data);
worker.postMessage(21);

// worker.js
onmessage = (event) => postMessage(event.data * 2);`;

test("a fetch gets a response with the fields it reads, which can be edited", async ({ app, page }) => {
  await paste(app, "fetch('/api/user').then((r) => r.json()).then((user) => console.log(user.name));", "/api/user");
  await expectOutput(app, ["name 1"]);

  await app.button("Network").click();
  await page.getByRole("textbox", { name: "Body" }).fill('{ "name": "mine" }');
  await app.button("Code").click();
  await paste(app, "fetch('/api/user').then((r) => r.json()).then((user) => console.log(‘hi’, user.name));", "curly");
  await expectOutput(app, ["hi mine"]);
});

test("a click handler gets its elements and a click, until the next paste", async ({ app, page }) => {
  const handler = `document.getElementById("go").addEventListener("click", () => {
    result.textContent = "done";
    console.log("clicked");
  });`;
  await paste(app, handler, "a click on #go");
  await expectOutput(app, ["clicked"]);

  await page.reload();
  await app.settled();
  await paste(app, "save.onclick = () => console.log(document.querySelectorAll('[id]').length);", "a click on #save");
  await expectOutput(app, ["1"]);
});

test("two files under headings become the code and a file, and one undo takes that back", async ({ app }) => {
  await paste(app, TWO_FILES, "Split the text into files");
  await expect(app.code).not.toContainText("event.data * 2");
  await expect(app.button("Files")).toHaveText(/1/);
  await expectOutput(app, ["got 42"]);

  await app.code.press("ControlOrMeta+z");
  await expect(app.code.locator(".cm-line")).toHaveText(TWO_FILES.split("\n"));
  await expect(app.button("Files")).toHaveText("Files");
  await expect(app.notice).toContainText("Repaired before running");
  await expectOutput(app, ["got 42"]);

  await app.code.press("ControlOrMeta+Shift+Z");
  await expect(app.button("Files")).toHaveText(/1/);
});

test("a chat's answer for Node is unwrapped and run in Node", async ({ app }) => {
  const answer = "Try this:\n```js\nsetImmediate(() => console.log(“late”));\nconsole.log('now');\n```\nEnjoy!";
  await paste(app, answer, "Switched to Node");
  await expect(app.code).not.toContainText("Try this");
  await expectOutput(app, ["now", "late"]);
});
