// The catalogues of the page and the element. English is built in, and stands in for any message that another lacks.

import { FluentBundle, FluentResource } from "@fluent/bundle";
import { english, translations } from "loopscope-messages";
import { download } from "../embed/attributes.ts";

export type Say = (id: string, args?: Record<string, string | number>) => string;

const bundles = new Map([["en", bundleOf("en", english)]]);

/** `Translator` in crates/app/src/messages.rs. */
export interface Translator {
  translate(id: string, args: [string, string | number][]): string;
}

/** In the first of these languages that there is a catalogue for. */
export async function catalogueOf(tags: (string | null | undefined)[]): Promise<Translator & { language: string; say: Say }> {
  const wanted = tags.map((tag) => tag?.toLowerCase().split("-")[0] ?? "");
  const language = wanted.find((it) => it === "en" || translations.has(it)) ?? "en";
  const file = translations.get(language);
  if (file && !bundles.has(language)) bundles.set(language, bundleOf(language, await download(file)));
  const say: Say = (id, args) => {
    const bundle = [language, "en"].map((it) => bundles.get(it)).find((it) => it?.hasMessage(id));
    const pattern = bundle?.getMessage(id)?.value;
    return bundle && pattern ? bundle.formatPattern(pattern, args, []) : `${id}: no such message`;
  };
  return { language, say, translate: (id, args) => say(id, Object.fromEntries(args)) };
}

function bundleOf(language: string, messages: string): FluentBundle {
  const bundle = new FluentBundle(language, { useIsolating: false });
  bundle.addResource(new FluentResource(messages));
  return bundle;
}
