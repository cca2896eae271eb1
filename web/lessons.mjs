// Reads web/lessons, for the site and for the recorder. It is JavaScript so that any Node can run it.

/// <reference types="node" />
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";

const FOLDER = fileURLToPath(new URL("lessons", import.meta.url));
const CONTENTS = "_contents";
const LANGUAGES = /** @type {const} */ (["en", "uk", "ru"]);

/**
 * @typedef {typeof LANGUAGES[number]} Language
 * @typedef {{ host: "browser" | "node", module?: boolean }} Side
 * @typedef {Side & { source: string, scenario?: object, compare?: Side & { unlinked?: boolean }, twin?: string }} Draft
 * @typedef {{ name: string, draft: Draft, words: Record<Language, { title: string, text: string }> }} Lesson
 * @typedef {{ title: Record<Language, string>, lessons: Lesson[] }} Chapter
 */

/** @returns {Chapter[]} */
export function readChapters() {
  /** @type {{ title: Chapter["title"], lessons: string[] }[]} */
  const chapters = read(CONTENTS).chapters;
  const listed = [CONTENTS, ...chapters.flatMap(({ lessons }) => lessons)].map((name) => `${name}.toml`);
  const unlisted = readdirSync(FOLDER).find((file) => !listed.includes(file));
  if (unlisted) throw new Error(`web/lessons/${unlisted} is not in ${CONTENTS}.toml`);
  return chapters.map(({ title, lessons }) => ({ title, lessons: lessons.map(readLesson) }));
}

/**
 * Writes one file for each language, as crates/app/src/page/lessons/course.rs reads it.
 * @param {string} folder
 */
export function writeLessons(folder) {
  const chapters = readChapters();
  mkdirSync(folder, { recursive: true });
  for (const language of LANGUAGES) {
    const lessons = chapters.flatMap((chapter) =>
      chapter.lessons.map(({ name, draft, words }) => ({ name, chapter: chapter.title[language], ...words[language], draft })),
    );
    writeFileSync(join(folder, `${language}.json`), JSON.stringify(lessons));
  }
}

/**
 * @param {string} name
 * @returns {Lesson}
 */
function readLesson(name) {
  const { en, uk, ru, ...draft } = read(name);
  const words = { en, uk, ru };
  const missing = LANGUAGES.find((language) => !words[language]?.title || !words[language]?.text);
  if (missing) throw new Error(`web/lessons/${name}.toml needs a title and a text under [${missing}]`);
  // The quotes close on a line of their own, which the editor would show.
  return { name, draft: { ...draft, source: draft.source.trimEnd(), twin: draft.twin?.trimEnd() }, words };
}

/**
 * @param {string} name
 * @returns {any}
 */
function read(name) {
  return parse(readFileSync(join(FOLDER, `${name}.toml`), "utf8"));
}
