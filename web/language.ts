// The page's language: the reader's choice, or else the first of the browser's that there is a catalogue for.

import { catalogueOf, type Translator } from "./messages/catalogue.ts";

export async function loadLanguage(chosen?: string): Promise<Translator & { language: string }> {
  // The page is of more use in English than blank.
  const { language, translate } = await catalogueOf([chosen, ...navigator.languages]).catch(() => catalogueOf([]));
  document.documentElement.lang = language;
  return { language, translate };
}
