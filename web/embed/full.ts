// The edition that has the editor and the engine.

import init, { embed } from "loopscope-app";
import { resumeTyping } from "../editor/editor.ts";
import { platform } from "../platform.ts";
import { choice, download, flag } from "./attributes.ts";
import type { Draft, Edition, Work } from "./contract.ts";
import { type Embedder, once, prepareFrame, sheetOf } from "./frame.ts";
import styles from "./full.css";

/** Its side of this is crates/app/src/embed/full.rs. */
export interface FullEmbedder extends Embedder {
  predict: boolean;
  edited(draft: string): void;
}

interface Setup extends Work {
  link?: string;
  app?: string;
}

const loadApp = once(init);
const sheet = sheetOf(styles);

export const prepare: Edition["prepare"] = async (element) => {
  const host = choice(element, "host", ["browser", "node", "compare"]);
  const [frame, scenario] = await Promise.all([prepareFrame(element, sheet), scenarioOf(element), loadApp()]);

  return async (opening) => {
    const draft: Draft = { source: opening.source, host: host === "node" ? host : "browser", module: flag(element, "module"), scenario };
    const authored = { draft, compare: host === "compare", link: element.getAttribute("link")?.replace(/^[^#]*#/, "") };
    const setup: Setup = { ...(opening.work ?? authored), app: appOf(element) };
    const edited = (json: string) => opening.onWork({ draft: JSON.parse(json), compare: false }, true);
    const predict = flag(element, "predict");
    const { root, view } = await frame.mount(opening, (embedder) =>
      embed(platform, { ...embedder, predict, edited }, JSON.stringify(setup)),
    );

    const { predecessor } = opening;
    const editor = root.querySelector<HTMLElement>(".editor");
    const hadFocus = predecessor?.hasFocus();
    if (predecessor?.field && editor) resumeTyping(editor, predecessor.field);
    if (hadFocus && !view.hasFocus()) root.focus({ preventScroll: true });
    return view;
  };
};

/** The attribute is JSON, or else the address of a file of it. */
async function scenarioOf(element: Element): Promise<unknown> {
  const scenario = element.getAttribute("scenario")?.trim() || "{}";
  const json = scenario.startsWith("{") ? scenario : await download(scenario);
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error(`The scenario is not JSON (${cause}).`, { cause });
  }
}

function appOf(element: Element): string | undefined {
  const app = element.getAttribute("app");
  const address = app === null ? undefined : new URL(app.replace(/#.*/, ""), document.baseURI);
  return address?.protocol.startsWith("http") ? address.href : undefined;
}
