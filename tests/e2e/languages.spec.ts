// The page speaks the browser's language, or the one that the reader chose.

import { expect, type Page } from "@playwright/test";
import { readChapters } from "../../web/lessons.mjs";
import { test } from "./app.ts";

const FIRST_LESSON = readChapters()[0]!.lessons[0]!.words;
const EDITOR = { en: "Code", uk: "Код", ru: "Код" };

const languageSwitch = (page: Page) => page.locator(".language select");

function fetchedWords(page: Page) {
  return page.evaluate(() =>
    performance.getEntriesByType("resource").flatMap(({ name }) => /messages-\w+\.ftl|lessons\/\w+\.json/.exec(name) ?? []),
  );
}

async function expectLanguage(page: Page, language: keyof typeof EDITOR) {
  await expect(page.locator("html")).toHaveAttribute("lang", language);
  await expect(page.getByRole("heading", { name: FIRST_LESSON[language].title, exact: true })).toBeVisible();
  await expect(page.getByRole("textbox")).toHaveAccessibleName(EDITOR[language]);
}

for (const [locale, language, files] of [
  ["uk-UA", "uk", ["messages-uk.ftl", "lessons/uk.json"]],
  ["ru", "ru", ["messages-ru.ftl", "lessons/ru.json"]],
  ["de-DE", "en", ["lessons/en.json"]],
] as const) {
  test.describe(`a browser set to ${locale}`, () => {
    test.use({ locale });

    test(`gets ${language}, and fetches no other language`, async ({ app, page }) => {
      await expectLanguage(page, language);
      await expect(app.caption).toHaveText(language === "en" ? /^\P{Script=Cyrillic}+$/u : /\p{Script=Cyrillic}/u);
      expect(await fetchedWords(page)).toEqual(files);
    });
  });
}

test("the switch changes the language in place, and is remembered", async ({ app, page }) => {
  await app.forward(2);
  await languageSwitch(page).selectOption("Українська");
  await expectLanguage(page, "uk");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuenow", "2");
  await app.open();
  await expectLanguage(page, "uk");
  await languageSwitch(page).selectOption("English");
  await expectLanguage(page, "en");
});
