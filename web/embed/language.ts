// The catalogue in the element's language. English is built in, and stands in for any message that another lacks.

import { FluentBundle, FluentResource } from "@fluent/bundle";
import { english, translations } from "loopscope-messages";
import { download } from "./attributes.ts";

export type Say = (id: string, args?: Record<string, string | number>) => string;

const bundles = new Map([["en", bundleOf("en", english)]]);

export async function catalogueOf(element: Element): Promise<{ language: string; say: Say }> {
  const asked = element.closest("[lang]")?.getAttribute("lang")?.toLowerCase().split("-")[0] ?? "en";
  const file = translations.get(asked);
  if (file && !bundles.has(asked)) bundles.set(asked, bundleOf(asked, await download(file)));
  const language = bundles.has(asked) ? asked : "en";
  const say: Say = (id, args) => {
    const bundle = [language, "en"].map((it) => bundles.get(it)).find((it) => it?.hasMessage(id));
    const pattern = bundle?.getMessage(id)?.value;
    return bundle && pattern ? bundle.formatPattern(pattern, args, []) : `${id}: no such message`;
  };
  return { language, say };
}

function bundleOf(language: string, messages: string): FluentBundle {
  const bundle = new FluentBundle(language, { useIsolating: false });
  bundle.addResource(new FluentResource(messages));
  return bundle;
}
