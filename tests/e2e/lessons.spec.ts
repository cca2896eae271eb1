import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { readChapters } from "../../web/lessons.mjs";
import { type App, test } from "./app.ts";

const LESSONS = readChapters().flatMap(({ lessons }) => lessons);

const strip = (page: Page) => page.getByRole("region", { name: "Lesson", exact: true });
const storedDraft = (page: Page) => page.evaluate(() => localStorage.getItem("loopscope.draft"));
const overflow = (editors: Element[]) => editors.map((it) => it.scrollHeight - it.clientHeight + it.scrollWidth - it.clientWidth);

async function choose(page: Page, title: string) {
  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("navigation", { name: "Lessons" }).getByRole("link", { name: title, exact: true }).click();
  await expect(strip(page).getByRole("heading")).toHaveText(title);
}

async function visit(app: App, name: string) {
  await app.page.goto(`/#lesson=${name}`);
  await expect(strip(app.page).getByRole("heading")).toHaveText(LESSONS.find((lesson) => lesson.name === name)!.words.en.title);
}

test("a first visit opens the first lesson, and stores nothing", async ({ app, page }) => {
  await expect(strip(page)).toContainText(`1 of ${LESSONS.length}`);
  await expect(strip(page).getByRole("link", { name: "Previous" })).toHaveCount(0);
  await expect(app.code).toContainText("console.log('start')");
  expect(await storedDraft(page)).toBeNull();
});

test("every lesson fits the editor, and prints what the real runtime printed", async ({ app, page }) => {
  test.slow();
  for (const { name, draft } of LESSONS) {
    await test.step(name, async () => {
      await visit(app, name);
      const { outputs, endless } = JSON.parse(readFileSync(new URL(`../cases/lessons/${name}.json`, import.meta.url), "utf8"));
      expect.soft(Math.max(...(await page.locator(".cm-scroller").evaluateAll(overflow)))).toBe(0);
      if (endless || draft.compare) return;
      await app.settled();
      await app.button("Go to end").click();
      await expect.poll(async () => outputs.map(String).includes(String(await app.output.allTextContents()))).toBe(true);
    });
  }
});

test("the menu, next, previous and Back move between lessons", async ({ app, page }) => {
  await choose(page, "The reverse in a module");
  await expect(page).toHaveURL(/#lesson=next-tick-in-module$/);
  await expect(app.button("Node")).toHaveAttribute("aria-pressed", "true");
  await expect(app.button("Module")).toHaveAttribute("aria-pressed", "true");

  await strip(page).getByRole("link", { name: "Previous" }).press("Enter");
  await expect(strip(page).getByRole("heading", { name: "nextTick before promises" })).toBeFocused();
  await strip(page).getByRole("link", { name: "Next lesson" }).click();
  await expect(page).toHaveURL(/#lesson=next-tick-in-module$/);
  await page.goBack();
  await expect(strip(page)).toContainText("nextTick before promises");
});

test("a lesson can compare two snippets", async ({ app, page }) => {
  await visit(app, "frames-and-phases");
  await expect(app.button("Compare")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("textbox")).toHaveText([/requestAnimationFrame/, /setImmediate/]);
});

test("neither opening nor editing a lesson touches the reader's draft", async ({ app, page }) => {
  await app.run("console.log('mine')");
  await expect(strip(page)).toHaveCount(0);
  const mine = await storedDraft(page);

  await choose(page, "The call stack");
  await app.code.press("ControlOrMeta+End");
  await page.keyboard.insertText("square(9);");
  await app.settled();
  await expect(strip(page)).toContainText("The call stack");
  expect(await storedDraft(page)).toBe(mine);

  await app.button("Close the lesson and go back to your draft").click();
  await expect(app.code).toHaveText("console.log('mine')");
  await page.goBack();
  await expect(app.code).toContainText("square(9);");
});

test("the lessons are not fetched for a reader who comes back to a draft", async ({ app, page }) => {
  await app.run("console.log('mine')");
  const fetched: string[] = [];
  page.on("request", (request) => request.url().includes("/lessons/") && fetched.push(request.url()));
  await app.open();
  expect(fetched).toEqual([]);
  await choose(page, "What await does");
  expect(fetched).toHaveLength(1);
});

test("an address that names no lesson says so, and shows the draft", async ({ app, page }) => {
  await app.run("console.log('mine')");
  await page.goto("/#lesson=no-such-lesson");
  await expect(app.notice).toContainText("No lesson is called “no-such-lesson”");
  await expect(app.code).toHaveText("console.log('mine')");
});

test("without the lessons the page still works, and the menu tries again", async ({ app, page }) => {
  await page.route("**/lessons/*", (route) => route.fulfill({ status: 503 }));
  await app.open();
  await expect(app.notice).toContainText("HTTP 503");
  await app.runToEnd("console.log('works')");
  await expect(app.output).toHaveText(["works"]);
  await page.unrouteAll();
  await choose(page, "Stack overflow");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true });

  test("the menu reaches the last lesson, whose words make way for the captions", async ({ app, page }) => {
    await choose(page, LESSONS.at(-1)!.words.en.title);
    await expect(strip(page).getByRole("paragraph")).toBeInViewport({ ratio: 1 });
    await app.settled();
    await app.button("Step forward").tap();
    await expect(strip(page).getByRole("paragraph")).toBeHidden();
    await expect(app.caption).toBeInViewport({ ratio: 1 });
  });
});
