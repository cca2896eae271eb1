// Tells the app of each paste, and lets it put a repaired text in its place.

import { isolateHistory } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** `replace` does nothing once the text has been edited again. */
export type OnPaste = (before: string, text: string, after: string, replace: (text: string) => void) => void;

export function pasting(onPaste: OnPaste): Extension {
  return EditorView.updateListener.of(({ transactions, changes, state: { doc }, view }) => {
    if (!transactions.some((it) => it.isUserEvent("input.paste") || it.isUserEvent("input.drop"))) return;
    changes.iterChangedRanges((_from, _to, from, to) => {
      onPaste(doc.sliceString(0, from), doc.sliceString(from, to), doc.sliceString(to), (text) => {
        if (view.state.doc !== doc) return;
        const insert = view.state.toText(text);
        view.dispatch({
          changes: { from, to, insert },
          selection: { anchor: from + insert.length },
          annotations: isolateHistory.of("full"),
        });
      });
    });
  });
}
