// The edition that plays a trace file, with no engine and no editor.

import init, { play, traceVersion } from "loopscope-player";
import type { Marks } from "../editor/marks.ts";
import type { Trace } from "../index.ts";
import { download, flag } from "./attributes.ts";
import type { Draft, Edition } from "./contract.ts";
import { type Embedder, once, prepareFrame, sheetOf } from "./frame.ts";
import styles from "./light.css";
import { createListing } from "./listing.ts";

/** Its side of this is crates/player/src/lib.rs. */
export interface LightEmbedder extends Embedder {
  mark(marks: Marks | undefined): void;
  upgrade(host: string | undefined): void;
}

const loadPlayer = once(init);
const sheet = sheetOf(styles);

export const prepare: Edition["prepare"] = async (element) => {
  const file = element.getAttribute("trace") ?? "";
  const [frame, json] = await Promise.all([prepareFrame(element, sheet), download(file), loadPlayer()]);
  function unlessDamaged<Result>(read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      const cause = String(error instanceof Error ? error.message : error);
      throw new Error(frame.say("embed-trace-damaged", { file, cause }), { cause: error });
    }
  }

  const { version, source, options, entries } = unlessDamaged((): Trace => ({ ...JSON.parse(json) }));
  if (version > traceVersion()) throw new Error(frame.say("embed-trace-newer", { file, version }));
  unlessDamaged(() => {
    if (!(version >= 1) || typeof source !== "string" || !options) throw new Error("it lacks a version, a source or options");
  });

  return async (opening) => {
    let draft: Draft = { ...options, source, host: options.host ?? "browser", module: options.module ?? false };
    let compare = false;
    const listing = createListing({ source, label: frame.say("code"), readOnly: flag(element, "readonly") }, (typed) =>
      edit({ source: typed }),
    );
    function edit(change: Partial<Draft>): void {
      draft = { ...draft, ...change, choices: [] };
      root.classList.add("is-stale");
      opening.onWork({ draft, compare }, true);
    }
    function upgrade(host: string | undefined): void {
      if (!host) return opening.onWork({ draft, compare }, false);
      compare = host === "compare";
      edit(compare ? {} : { host });
    }

    const { root, view } = await frame.mount(opening, (embedder) =>
      unlessDamaged(() => play({ ...embedder, mark: listing.mark, upgrade }, draft.host, entries)),
    );
    listing.show(root.querySelector(".editor") as HTMLElement);
    // Judging a prediction takes the engine, so this edition only hands over the trace's draft.
    if (flag(element, "predict")) upgrade(undefined);
    return { ...view, isLight: true, source, field: listing.field };
  };
};
