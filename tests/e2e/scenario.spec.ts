import { expect } from "@playwright/test";
import { test } from "./app.ts";

test("a response typed into Network answers fetch, and survives a reload", async ({ app, page }) => {
  await app.run("fetch('/user').then((r) => r.json()).then((user) => console.log(user.name), () => console.log('offline'))");
  await app.button("Go to end").click();
  await expect(app.output).toHaveText([/\/user: the scenario lists no response/, "offline"]);

  await app.button("Network").click();
  await app.button("Add a response").click();
  await page.getByLabel("URL").fill("/user");
  await page.getByLabel("Body").fill('{"name": "Ada"}');
  await app.open();
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["Ada"]);
});

test("a file runs as a worker, on a thread of its own", async ({ app, page }) => {
  await app.run("new Worker('work.js').onmessage = ({ data }) => console.log(data)");
  await app.button("Files").click();
  await app.button("Add a file").click();
  await page.getByLabel("Name").fill("work.js");
  await page.getByLabel("Name").blur();
  await page.getByLabel("Content").pressSequentially("postMessage(6 * 7)");
  await app.settled();
  await app.button("Go to end").click();
  await expect(app.output).toHaveText(["42"]);
  await expect(app.cards("Threads")).toHaveText(["Main thread", "work.js"]);
});

test("a refused value stays in its box, with the rule", async ({ app, page }) => {
  await app.button("Page").click();
  await app.button("Add a click").click();
  await page.getByLabel("At (ms)").fill("soon");
  await page.getByLabel("At (ms)").blur();
  await expect(page.getByLabel("At (ms)")).toHaveValue("soon");
  await expect(page.getByRole("alert")).toContainText("From 0");
});
